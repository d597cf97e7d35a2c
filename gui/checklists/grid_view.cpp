#include "checklists/grid_view.h"

#include "model/text.h"
#include "models/table_model.h"

#include <QHeaderView>

namespace shakedown {

Mark markOf(qa::CellStatus status) {
    static const std::array marks{Mark{"○", Tone::Muted}, Mark{"✓", Tone::Good},
                                  Mark{"✕", Tone::Bad}, Mark{"■", Tone::Warn},
                                  Mark{"◇", Tone::Accent}};
    return marks.at(static_cast<std::size_t>(status));
}

Mark markOf(qa::RoundVerdict verdict) {
    constexpr std::array statuses{qa::CellStatus::Passed, qa::CellStatus::Failed,
                                  qa::CellStatus::Blocked};
    return markOf(statuses.at(static_cast<std::size_t>(verdict)));
}

QString shownWordFor(const qa::Check& check, const qa::GridCell& cell) {
    return check.isManual() && cell.status == qa::CellStatus::Pending ? GridView::tr("To do")
                                                                      : wordFor(cell);
}

/// It reads the state's grid as it is asked, so a change costs only what is on screen.
class GridView::Model : public QAbstractTableModel {
public:
    Model(const RoundState& state, QObject* parent) : QAbstractTableModel(parent), m_state(state) {
        connect(&state, &RoundState::replaced, this, [this] {
            beginResetModel();
            endResetModel();
        });
        connect(&state, &RoundState::changed, this, [this] {
            if (rowCount() > 0) {
                emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
                emit headerDataChanged(Qt::Vertical, 0, rowCount() - 1);
            }
        });
    }

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : static_cast<int>(lines().size());
    }

    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : static_cast<int>(checks().size() + m_state.nights().size());
    }

    [[nodiscard]] QVariant data(const QModelIndex& at, int role) const override {
        const qa::GridLine& line = lines().at(at.row());
        const bool ofNight = at.column() >= checks().size();
        const Look look =
            ofNight ? nightLook(line, at.column() - checks().size()) : cellLook(line, at.column());
        switch (role) {
        case Qt::DisplayRole:
            return ofNight ? look.mark.glyph : (look.mark.glyph + " " + look.word).trimmed();
        case Qt::AccessibleTextRole:
            return look.word.isEmpty() ? GridView::tr("Does not apply") : look.word;
        case Qt::ToolTipRole:
            return look.tip.isEmpty() ? QVariant() : plainTip(clipped(look.tip, 400));
        case Qt::ForegroundRole:
            return colorOf(look.mark.tone);
        case Qt::BackgroundRole:
            return ofNight ? colorNamed("band") : fillOf(look.mark.tone);
        case Qt::TextAlignmentRole:
            return int((ofNight ? Qt::AlignHCenter : Qt::AlignLeft) | Qt::AlignVCenter);
        default:
            return {};
        }
    }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation,
                                      int role) const override {
        if (orientation == Qt::Vertical) {
            return section < lines().size() ? entryHeader(lines().at(section), role) : QVariant();
        }
        if (section >= columnCount() || (role != Qt::DisplayRole && role != Qt::ToolTipRole)) {
            return {};
        }
        if (section < checks().size()) {
            const qa::Check& check = checks().at(section);
            const QString kind = check.optional ? GridView::tr("optional") : QString();
            return role == Qt::ToolTipRole
                       ? plainTip(dotted({check.name, titleOf(check.kind()), kind}))
                       : clipped(check.name, 40) + (check.optional ? " (" + kind + ")" : "");
        }
        const qa::Night& night = m_state.nights().at(section - checks().size());
        const QDateTime time = night.started.toLocalTime();
        return role == Qt::ToolTipRole
                   ? plainTip(
                         dotted({time.toString("d MMM, HH:mm"), night.release, night.sentence}))
                   : GridView::tr("Earlier round\n%1").arg(time.toString("d MMM, HH:mm"));
    }

private:
    struct Look {
        Mark mark;
        QString word;
        QString tip;
    };

    [[nodiscard]] const QList<qa::GridLine>& lines() const { return m_state.standing().grid.lines; }
    [[nodiscard]] const QList<qa::Check>& checks() const {
        return m_state.round().checklist.checks;
    }

    static QColor fillOf(Tone tone) {
        const bool filled = tone == Tone::Good || tone == Tone::Bad || tone == Tone::Warn;
        return colorNamed(filled ? QString(nameOf(tone)) + "Fill" : "surface");
    }

    static QVariant entryHeader(const qa::GridLine& line, int role) {
        const Mark mark = markOf(line.status);
        if (role == Qt::ToolTipRole) {
            return plainTip(clipped(dotted({line.entry.name, line.detail}), 400));
        }
        return role == Qt::DisplayRole ? mark.glyph + " " + clipped(line.entry.name, 40)
                                       : QVariant();
    }

    [[nodiscard]] Look cellLook(const qa::GridLine& line, qsizetype column) const {
        const qa::GridCell& cell = line.cells.at(column);
        const qa::Check& check = checks().at(column);
        const qa::Activity& now = m_state.activity();
        if (!cell.applies) {
            return {};
        }
        if (cell.job) {
            return {{"●", Tone::Accent}, wordFor(cell), detailOf(cell)};
        }
        if (now.check == check.name && now.entry == (check.once ? QString() : line.entry.name)) {
            return {{"●", Tone::Accent}, GridView::tr("Running"), now.text};
        }
        return {markOf(cell.status),
                cell.failedBefore ? GridView::tr("Passed later") : shownWordFor(check, cell),
                detailOf(cell)};
    }

    [[nodiscard]] Look nightLook(const qa::GridLine& line, qsizetype position) const {
        const qa::Night& night = m_state.nights().at(position);
        const auto status = night.entries.constFind(line.entry.name);
        if (status == night.entries.cend()) {
            return {};
        }
        return {markOf(*status), wordFor(*status), dotted({wordFor(*status), night.release})};
    }

    const RoundState& m_state;
};

GridView::GridView(const RoundState& state) : m_state(state) {
    setObjectName("grid");
    setAccessibleName(tr("Entries by checks"));
    setModel(new Model(state, this));
    setTabKeyNavigation(false);
    setWordWrap(false);
    setCornerButtonEnabled(false);
    setHorizontalScrollMode(ScrollPerPixel);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignBottom |
                                            Qt::Alignment(Qt::TextWordWrap));
    horizontalHeader()->setFixedHeight(fontMetrics().lineSpacing() * 2 + 14);
    verticalHeader()->setHighlightSections(false);
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 12);
    connect(&state, &RoundState::replaced, this, &GridView::fitColumns);
    connect(&state, &RoundState::changed, this, &GridView::hideRows);
    connect(this, &QTableView::activated, this, &GridView::openAt);
}

/// Wide enough for the longest status, and for the title in two lines.
void GridView::fitColumns() {
    constexpr int padding = 22;
    const QFontMetrics metrics = fontMetrics();
    const int least = metrics.horizontalAdvance("■ " + tr("Inconclusive"));
    const qsizetype checks = m_state.round().checklist.checks.size();
    for (int i = 0; i < model()->columnCount(); ++i) {
        const QString title = model()->headerData(i, Qt::Horizontal).toString();
        int width = i < checks ? least : 0;
        const auto wrapped = [&] {
            return metrics.boundingRect(QRect(0, 0, width, 0), Qt::TextWordWrap, title);
        };
        while (wrapped().height() > metrics.lineSpacing() * 5 / 2 && width < least * 3) {
            width += 8;
        }
        setColumnWidth(i, std::max(width, wrapped().width()) + padding);
    }
}

void GridView::setFilter(const QString& text, bool onlyOpen) {
    m_text = text.trimmed();
    m_onlyOpen = onlyOpen;
    hideRows();
    emit choiceChanged();
}

void GridView::hideRows() {
    const QList<qa::GridLine>& lines = m_state.standing().grid.lines;
    for (int i = 0; i < lines.size(); ++i) {
        const bool hidden =
            !lines[i].entry.name.contains(m_text, Qt::CaseInsensitive) ||
            (m_onlyOpen && std::ranges::none_of(lines[i].cells, &qa::GridCell::isOpen));
        if (hidden != isRowHidden(i)) {
            setRowHidden(i, hidden);
        }
    }
}

QList<GridPlace> GridView::chosen() const {
    const QList<qa::GridLine>& lines = m_state.standing().grid.lines;
    QList<GridPlace> places;
    for (const QModelIndex& at : selectedIndexes()) {
        const QList<qa::GridCell>& cells = lines.at(at.row()).cells;
        if (at.column() < cells.size() && cells[at.column()].applies) {
            places.insert(at == currentIndex() ? 0 : places.size(), {at.row(), at.column()});
        }
    }
    return places;
}

void GridView::chooseFirstOpen() {
    using enum qa::CellStatus;
    const QList<qa::GridLine>& lines = m_state.standing().grid.lines;
    for (const qa::CellStatus status : {Failed, Blocked, Pending, Waived, Passed}) {
        for (int line = 0; line < lines.size(); ++line) {
            for (int check = 0; check < lines[line].cells.size(); ++check) {
                const qa::GridCell& cell = lines[line].cells[check];
                if (cell.applies && cell.status == status && !isRowHidden(line)) {
                    selectionModel()->setCurrentIndex(model()->index(line, check),
                                                      QItemSelectionModel::ClearAndSelect);
                    return;
                }
            }
        }
    }
}

void GridView::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) {
    QTableView::selectionChanged(selected, deselected);
    emit choiceChanged();
}

void GridView::openAt(const QModelIndex& index) {
    const QList<qa::GridCell>& cells = m_state.standing().grid.lines.at(index.row()).cells;
    if (index.column() >= cells.size()) {
        emit nightChosen(m_state.nights().at(index.column() - cells.size()).id);
    } else if (const auto& result = cells[index.column()].result;
               result && !result->run.isEmpty()) {
        emit runChosen(result->run);
    }
}

} // namespace shakedown
