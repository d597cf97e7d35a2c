// The resources of CTest's resource specification file, lent to entries by their resource groups.
#pragma once

#include "model/entry.h"

#include <vector>

namespace shakedown {

class ResourcePool {
public:
    struct Share {
        qsizetype group = 0;
        ResourceNeed need;
        std::size_t resource = 0;
    };

    using Loan = std::vector<Share>;

    /// Throws an Error if the file is not a resource specification.
    explicit ResourcePool(const QString& path);

    /// Empty if what is free now is not enough.
    std::optional<Loan> lend(const QList<ResourceGroup>& groups);
    void takeBack(const Loan& loan);

    [[nodiscard]] bool couldEverLend(const QList<ResourceGroup>& groups) const;

    /// The CTEST_RESOURCE_GROUP variables that tell a test what it was lent.
    [[nodiscard]] Variables environmentOf(const Loan& loan, qsizetype groups) const;

private:
    struct Resource {
        QString type;
        QString id;
        int total = 0;
        int free = 0;
    };

    bool place(Loan& loan, std::size_t next);

    std::vector<Resource> m_resources;
};

} // namespace shakedown
