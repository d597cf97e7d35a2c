#include "testing/resource_pool.h"

#include "formats/json.h"
#include "model/error.h"
#include "model/text.h"

#include <QFile>
#include <QSet>

#include <algorithm>

namespace shakedown {

ResourcePool::ResourcePool(const QString& path) {
    QFile file(path);
    const bool readable = file.open(QIODevice::ReadOnly);
    const QByteArray text = readable ? file.readAll() : QByteArray();
    const Json document = Json::parse(text.cbegin(), text.cend(), nullptr, false, true);
    const Json& local = member(document, "local");
    bool valid =
        member(member(document, "version"), "major") == 1 && local.is_array() && local.size() <= 1;
    for (const Json& socket : valid ? local : Json()) {
        for (const auto& type : socket.items()) {
            for (const Json& one : type.value()) {
                const Json& count = member(one, "slots");
                valid = valid && !textOf(one, "id").isEmpty() &&
                        (count.is_null() || count.is_number_unsigned());
                const int total = count.is_number_unsigned() ? count.get<int>() : 1;
                m_resources.push_back(
                    {QString::fromStdString(type.key()), textOf(one, "id"), total, total});
            }
        }
    }
    if (!valid) {
        throw Error::blocked(
            {.code = "bad-resource-file",
             .summary = tr("%1 is not a CTest resource specification.").arg(path),
             .evidence = readable ? QStringList() : QStringList(file.errorString()),
             .remedy = tr("It needs “version” 1.0, and under “local” an “id” and “slots” for each "
                          "resource.")});
    }
}

/// The freest resource first, which spreads tests over devices.
bool ResourcePool::place(Loan& loan, std::size_t next) {
    if (next == loan.size()) {
        return true;
    }
    Share& share = loan[next];
    QMap<int, std::size_t> byRoom; // Two with equal room are as good as each other.
    for (std::size_t at = m_resources.size(); at-- > 0;) {
        if (m_resources[at].type == share.need.type && m_resources[at].free >= share.need.amount) {
            byRoom.insert(-m_resources[at].free, at);
        }
    }
    return std::ranges::any_of(std::as_const(byRoom), [&](std::size_t at) {
        share.resource = at;
        m_resources[at].free -= share.need.amount;
        const bool placed = place(loan, next + 1);
        m_resources[at].free += placed ? 0 : share.need.amount;
        return placed;
    });
}

std::optional<ResourcePool::Loan> ResourcePool::lend(const QList<ResourceGroup>& groups) {
    Loan loan;
    QMap<QString, qint64> shortfall;
    for (qsizetype group = 0; group < groups.size(); ++group) {
        for (const ResourceNeed& need : groups[group]) {
            loan.push_back({group, need});
            shortfall[need.type] += need.amount;
        }
    }
    for (const Resource& resource : m_resources) {
        shortfall[resource.type] -= resource.free;
    }
    std::ranges::stable_sort(loan, std::greater(),
                             [](const Share& share) { return share.need.amount; });
    const bool enough =
        std::ranges::all_of(std::as_const(shortfall), [](qint64 lack) { return lack <= 0; });
    return enough && place(loan, 0) ? std::optional(loan) : std::nullopt;
}

void ResourcePool::takeBack(const Loan& loan) {
    for (const Share& share : loan) {
        m_resources[share.resource].free += share.need.amount;
    }
}

bool ResourcePool::couldEverLend(const QList<ResourceGroup>& groups) const {
    ResourcePool idle = *this;
    for (Resource& resource : idle.m_resources) {
        resource.free = resource.total;
    }
    return idle.lend(groups).has_value();
}

Variables ResourcePool::environmentOf(const Loan& loan, qsizetype groups) const {
    Variables variables{{"CTEST_RESOURCE_GROUP_COUNT", QString::number(groups)}};
    for (qsizetype group = 0; group < groups; ++group) {
        const QString prefix = QString("CTEST_RESOURCE_GROUP_%1").arg(group);
        QMap<QString, QStringList> byType;
        for (const Share& share : loan) {
            if (share.group == group) {
                byType[share.need.type]
                    << QString("id:%1,slots:%2")
                           .arg(m_resources[share.resource].id, QString::number(share.need.amount));
            }
        }
        variables.insert(prefix, byType.keys().join(','));
        for (const auto& [type, shares] : byType.asKeyValueRange()) {
            variables.insert(prefix + "_" + type.toUpper(), shares.join(';'));
        }
    }
    return variables;
}

} // namespace shakedown
