#include "model/disk_item.h"

#include "model/text.h"

#include <numeric>

namespace shakedown {

QString titleOf(DiskKind kind) {
    constexpr std::array titles{
        "Builds",          "Workspaces",   "Downloads and environments", "Compile cache",
        "Installed tools", "Logs of runs", "History and mirrors"};
    return tr(titles.at(static_cast<std::size_t>(kind)));
}

qint64 bytesOf(const QList<DiskItem>& items) {
    return std::accumulate(items.begin(), items.end(), qint64(0),
                           [](qint64 sum, const DiskItem& item) { return sum + item.bytes; });
}

} // namespace shakedown
