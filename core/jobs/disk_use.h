// What Shakedown keeps on disk for all projects, and cleaning it by choice or down to a size.
#pragma once

#include "model/disk_item.h"
#include "model/stage.h"

#include <stop_token>

namespace shakedown {

/// By kind, then the largest first.
QList<DiskItem> diskItems(const std::stop_token& stop, const ProgressSink& progress);

/// Those to remove, unused for longest first, so that all of `items` fit in `bytes`. None that is
/// kept, and none that was used after `spared`, if that is given.
QList<DiskItem> itemsBeyond(QList<DiskItem> items, qint64 bytes, const QDateTime& spared = {});

/// Returns those that it removed. It leaves any that is kept, or has since come into use or been
/// pinned or signed off.
QList<DiskItem> removeItems(const QList<DiskItem>& items, const std::stop_token& stop,
                            const ProgressSink& progress);

/// In bytes; 0 for none.
qint64 diskLimit();
void setDiskLimit(qint64 bytes);

/// Throws an Error unless `text` is a number of gigabytes, as in `20` or `1.5 GB`. Empty gives 0.
qint64 gigabytesIn(const QString& text);

/// Cleans down to the limit, if there is one, but spares what was used after `spared`.
QList<DiskItem> keepWithinLimit(const QDateTime& spared, const std::stop_token& stop);

} // namespace shakedown
