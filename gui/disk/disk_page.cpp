#include "disk/disk_page.h"

#include "environment/cache.h"
#include "jobs/disk_use.h"
#include "jobs/project.h"
#include "model/text.h"
#include "models/table_model.h"
#include "options/fields.h"
#include "widgets/questions.h"

#include <QDir>
#include <QHeaderView>
#include <QShowEvent>

namespace shakedown {

DiskPage::DiskPage() : m_controls(holding(settingsRow())) {
    QPushButton* again = newButton(tr("Measure again"), "measureDisk");
    m_status->setObjectName("diskStatus");
    QFrame* bar = newFrame("bar");
    bar->setLayout(
        row({newLabel(tr("Disk use"), "title"), m_status, Stretch(), m_cancel, again, m_remove},
            {16, 12, 16, 12}, 10));
    m_tree->setObjectName("diskItems");
    m_tree->setAccessibleName(tr("What takes space"));
    m_tree->setHeaderLabels(
        {tr("What, of all projects"), tr("Size"), tr("Last used"), tr("Kept because")});
    m_tree->headerItem()->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    m_tree->setUniformRowHeights(true);
    m_tree->header()->setStretchLastSection(false);
    m_tree->header()->setDefaultSectionSize(150);
    m_tree->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    QVBoxLayout* content =
        column({bar, m_controls, column({m_notice}, {16, 0, 16, 0}), m_tree}, {}, 0);
    content->setStretchFactor(m_tree, 1);
    setLayout(content);

    connect(m_tree, &QTreeWidget::itemChanged, this, &DiskPage::followTick);
    connect(again, &QPushButton::clicked, this, [this] { perform({}); });
    connect(m_cancel, &QPushButton::clicked, this, [this] { perform({}); });
    connect(m_remove, &QPushButton::clicked, this, [this] { askToRemove(ticked()); });
    showTicked();
}

QLayout* DiskPage::settingsRow() {
    QPushButton* apply = newButton(tr("Apply"), "applyLimit");
    QPushButton* move = newButton(tr("Move the cache…"), "moveCache");
    filled(m_limit, "diskLimit", {}, tr("No limit"))->setFixedWidth(90);
    m_limit->setAccessibleName(tr("Limit in gigabytes"));
    m_limit->setToolTip(
        tr("After each run, what was unused for longest is removed until all fits"));
    m_cacheFolder->setObjectName("cacheFolder");
    m_cacheFolder->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    connect(apply, &QPushButton::clicked, this, &DiskPage::saveLimit);
    connect(m_limit, &QLineEdit::returnPressed, this, &DiskPage::saveLimit);
    connect(move, &QPushButton::clicked, this, [this] {
        askForFolder(this, tr("The folder to keep the cache in"), [this](const QString& folder) {
            perform([folder](const std::stop_token& stop, const ProgressSink& progress) {
                Cache(dataHome(), stop, progress).moveTo(folder);
                return tr(
                    "The cache has moved. Source builds and Python environments hold their own "
                    "paths, so they are made again when a run needs them.");
            });
        });
    });
    QHBoxLayout* line = row(
        {newLabel(tr("Keep it all within")), m_limit, newLabel("GiB"), apply, m_cacheFolder, move},
        {16, 10, 16, 10});
    line->setStretchFactor(m_cacheFolder, 1);
    return line;
}

void DiskPage::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    if (!m_working.isRunning() && !event->spontaneous()) {
        perform({});
    }
}

void DiskPage::perform(const Work& work) {
    const auto showBusy = [this](bool busy, bool cancellable) {
        m_controls->setEnabled(!busy);
        m_tree->setEnabled(!busy);
        m_cancel->setVisible(cancellable);
    };
    showBusy(true, static_cast<bool>(work));
    m_remove->setEnabled(false);
    m_notice->hide();
    m_working.start(
        [work](const std::stop_token& stop, const ProgressSink& progress) {
            return Surveyed{work ? work(stop, progress) : QString(), diskItems(stop, progress),
                            Cache(dataHome()).folder(), diskLimit()};
        },
        [this, showBusy](const Surveyed& survey) {
            showBusy(false, false);
            showSurvey(survey);
        },
        [this, showBusy](const Diagnosis& why) {
            showBusy(false, false);
            m_status->clear();
            m_notice->sayIn(Tone::Bad, why);
        },
        [this](const Progress& now) { m_status->setText(clipped(progressText(now), 60)); });
}

void DiskPage::showSurvey(const Surveyed& survey) {
    m_items = survey.items;
    m_status->setText(tr("%1 in all").arg(bytesText(bytesOf(m_items))));
    m_cacheFolder->setText(
        tr("The cache is in %1").arg(QDir::toNativeSeparators(survey.cacheFolder)));
    m_limit->setText(numberText(static_cast<double>(survey.limit) / (1 << 30)));
    m_notice->sayIn(Tone::Plain, {.summary = survey.said});
    const QSignalBlocker quiet(m_tree);
    m_tree->clear();
    QMap<DiskKind, QList<QTreeWidgetItem*>> rows;
    QMap<DiskKind, qint64> sums;
    QPixmap noBox(14, 14); // Keeps the names in line.
    noBox.fill(Qt::transparent);
    for (qsizetype i = 0; i < m_items.size(); ++i) {
        const DiskItem& item = m_items[i];
        auto* line = new QTreeWidgetItem({item.title, bytesText(item.bytes),
                                          item.used.toLocalTime().toString("d MMM yyyy, HH:mm"),
                                          item.keptBecause});
        line->setData(0, Qt::UserRole, i);
        line->setToolTip(0, plainTip(QDir::toNativeSeparators(item.path)));
        line->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        if (item.keptBecause.isEmpty()) {
            line->setCheckState(0, Qt::Unchecked);
        } else {
            line->setIcon(0, noBox);
        }
        rows[item.kind] << line;
        sums[item.kind] += item.bytes;
    }
    for (const auto& [kind, lines] : rows.asKeyValueRange()) {
        auto* group = new QTreeWidgetItem(m_tree, {titleOf(kind), bytesText(sums[kind])});
        QFont bold = font();
        bold.setBold(true);
        group->setFont(0, bold);
        group->setFont(1, bold);
        group->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        group->addChildren(lines);
        group->setExpanded(kind < DiskKind::Logs && lines.size() <= 12);
        if (std::ranges::any_of(
                lines, [](const QTreeWidgetItem* line) { return line->text(3).isEmpty(); })) {
            group->setCheckState(0, Qt::Unchecked);
        } else {
            group->setIcon(0, noBox);
        }
    }
    showTicked();
}

QList<DiskItem> DiskPage::ticked() const {
    QList<DiskItem> items;
    for (QTreeWidgetItemIterator it(m_tree, QTreeWidgetItemIterator::Checked |
                                                QTreeWidgetItemIterator::NoChildren);
         *it != nullptr; ++it) {
        items << m_items[(*it)->data(0, Qt::UserRole).toInt()];
    }
    return items;
}

/// Qt's own linking takes the box from a group that has a row without one.
void DiskPage::followTick(QTreeWidgetItem* changed) {
    const QSignalBlocker quiet(m_tree);
    QTreeWidgetItem* group = changed->parent() != nullptr ? changed->parent() : changed;
    QSet<Qt::CheckState> states;
    for (int i = 0; i < group->childCount(); ++i) {
        if (QTreeWidgetItem* line = group->child(i); line->data(0, Qt::CheckStateRole).isValid()) {
            line->setCheckState(0, (changed == group ? group : line)->checkState(0));
            states << line->checkState(0);
        }
    }
    group->setCheckState(0, states.size() == 1 ? *states.begin() : Qt::PartiallyChecked);
    showTicked();
}

void DiskPage::showTicked() {
    const QList<DiskItem> items = ticked();
    m_remove->setText(items.isEmpty() ? tr("Tick what to remove")
                                      : tr("Remove %1…").arg(bytesText(bytesOf(items))));
    m_remove->setEnabled(!items.isEmpty() && m_tree->isEnabled());
}

void DiskPage::askToRemove(const QList<DiskItem>& items, const std::function<void()>& first) {
    const auto logs = std::ranges::count(items, DiskKind::Logs, &DiskItem::kind);
    const QString question =
        counted(items.size(), "Remove 1 item, of %2?", "Remove %1 items, of %2?")
            .arg(bytesText(bytesOf(items))) +
        "\n\n" +
        (logs > 0 ? counted(logs, "1 run loses its logs for good, but keeps its results.",
                            "%1 runs lose their logs for good, but keep their results.")
                  : tr("What a run needs again is built or downloaded again."));
    confirm(this, question, tr("Remove"), [this, items, first] {
        perform([items, first](const std::stop_token& stop, const ProgressSink& progress) {
            if (first) {
                first();
            }
            const QList<DiskItem> removed = removeItems(items, stop, progress);
            const qsizetype left = items.size() - removed.size();
            return tr("Freed %1.").arg(bytesText(bytesOf(removed))) +
                   (left > 0 ? counted(left, " 1 item is in use, and stays.",
                                       " %1 items are in use, and stay.")
                             : QString());
        });
    });
}

void DiskPage::saveLimit() {
    try {
        const qint64 limit = gigabytesIn(m_limit->text());
        if (const QList<DiskItem> beyond = itemsBeyond(m_items, limit);
            limit > 0 && !beyond.isEmpty()) {
            askToRemove(beyond, [limit] { setDiskLimit(limit); });
            return;
        }
        setDiskLimit(limit);
        m_notice->sayIn(
            Tone::Plain,
            {.summary =
                 limit > 0
                     ? tr("After each run, Shakedown cleans down to %1.").arg(bytesText(limit))
                     : tr("There is no limit.")});
    } catch (const Error& error) {
        m_notice->sayIn(Tone::Bad, error.diagnosis());
    }
}

} // namespace shakedown
