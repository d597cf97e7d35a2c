// The form for requirements of the user's own.
#pragma once

#include "options/form_table.h"
#include "setup/setup_form.h"

namespace shakedown {

class RequirementTable : public FormTable {
public:
    RequirementTable(const QString& title, const QList<Requirement>& requirements);

    /// Throws an Error for a cell that cannot be read.
    [[nodiscard]] QList<Requirement> requirements();
};

class RequirementForm : public SetupForm {
public:
    RequirementForm(const Project& project, QWidget* parent);

private:
    void writeTo(Recipe& own) override;

    RequirementTable* m_table;
};

} // namespace shakedown
