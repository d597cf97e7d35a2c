#include "checklists/cell_details.h"

#include "model/text.h"
#include "models/table_model.h"
#include "preferences.h"

#include <QSet>

namespace shakedown {
namespace {

QString whenText(const QDateTime& time) {
    return time.toLocalTime().toString("d MMM, HH:mm");
}

QString originText(const qa::CellResult& result) {
    return dotted({result.person, titleOf(result.machine), result.packageVersion,
                   whenText(result.time),
                   result.seconds > 0 ? durationText(result.seconds) : QString()});
}

QString fieldsText(const qa::MatrixEntry& entry) {
    QStringList lines;
    for (const auto& [field, value] : entry.fields.asKeyValueRange()) {
        if (!value.isEmpty() && field != "build_name") {
            lines << field + ": " + clipped(withoutCredentials(value), 200);
        }
    }
    return lines.join('\n');
}

} // namespace

CellDetails::CellDetails(RoundState& state) : m_state(state), m_manual(new ManualForm(state)) {
    m_title->setObjectName("cellTitle");
    m_status->setObjectName("cellStatus");
    m_detail->setObjectName("cellDetail");
    m_origin->setObjectName("cellOrigin");
    m_reason->setObjectName("waiverReason");
    m_reason->setAccessibleName(tr("Reason for the waiver"));
    m_reason->setPlaceholderText(tr("Why the release may go out without it"));
    QPushButton* waive = newButton(tr("Waive"), "waive");
    m_waiverForm = holding(column({m_reason, row({m_person, waive})}, {}, 6));
    m_waiverForm->hide();
    setLayout(column({column({m_title, m_subject}, {}, 2), m_status, m_detail, m_origin, m_manual,
                      row({m_open, m_rerun, m_askWaiver, Stretch()}, {}, 6),
                      row({m_withdraw, Stretch()}), m_waiverForm, m_earlier, m_fields, Stretch()},
                     {14, 10, 14, 10}));

    connect(m_manual, &ManualForm::failed, this, &CellDetails::failed);
    connect(m_open, &QPushButton::clicked, this, [this] { emit runChosen(m_run); });
    connect(m_rerun, &QPushButton::clicked, this, [this] { emit rerunWanted(work()); });
    connect(m_askWaiver, &QPushButton::clicked, this, [this] {
        m_waiverForm->show();
        m_reason->setFocus();
    });
    connect(waive, &QPushButton::clicked, this, &CellDetails::waive);
    connect(m_reason, &QLineEdit::returnPressed, this, &CellDetails::waive);
    connect(m_person, &QLineEdit::returnPressed, this, &CellDetails::waive);
    connect(m_withdraw, &QPushButton::clicked, this, [this] {
        m_state.record([cells = names(), person = preferences::person()](const QString& round) {
            qa::withdrawWaivers(round, cells, person);
        });
    });
    showCells({});
}

void CellDetails::showCells(const QList<GridPlace>& places) {
    m_places = places;
    const bool one = places.size() == 1;
    const QList<qa::GridLine>& lines = m_state.standing().grid.lines;
    const QList<qa::Check>& checks = m_state.round().checklist.checks;
    m_manual->setVisible(one && checks[places[0].check].isManual() &&
                         !m_state.round().id.isEmpty());
    if (one) {
        showOne(lines[places[0].line], places[0].check);
    } else {
        m_run.clear();
        m_title->setText(places.isEmpty() ? tr("Choose a cell")
                                          : tr("%1 cells").arg(places.size()));
        showText(m_subject, tr("Click an entry or a check to choose all its cells."));
        for (QLabel* label : {m_status, m_detail, m_origin, m_fields}) {
            label->hide();
        }
        m_earlierIds.clear();
        clearLayout(m_earlier);
    }
    offerActions();
}

void CellDetails::showOne(const qa::GridLine& line, qsizetype position) {
    const qa::Check& check = m_state.round().checklist.checks[position];
    const qa::GridCell& cell = line.cells[position];
    const qa::Activity& now = m_state.activity();
    const bool running = now.check == check.name && (check.once || now.entry == line.entry.name);
    const Mark mark = running || cell.job ? Mark{"●", Tone::Accent} : markOf(cell.status);
    const qa::CellResult result = cell.result.value_or(qa::CellResult());
    m_run = running ? now.run : result.run;
    m_title->setText(check.name);
    showText(m_subject, dotted({check.once ? tr("Once for all entries") : line.entry.name,
                                titleOf(check.kind()), check.optional ? tr("optional") : ""}));
    showText(m_status, mark.glyph + " " + (running ? tr("Running") : shownWordFor(check, cell)));
    setTone(m_status, mark.tone);
    QStringList detail{running ? now.text : detailOf(cell)};
    if (check.isManual() && !cell.waiver) {
        const bool started = !m_state.round().id.isEmpty();
        detail = QStringList(started ? "" : std::get<qa::step::Manual>(check.step).instructions);
    } else if (cell.waiver && cell.result) {
        detail << wordFor(result.status) + ": " + result.detail;
    }
    showText(m_detail, clipped(detail.join("\n\n"), 2000));
    showText(m_origin, cell.result && !running ? originText(result) : QString());
    showText(m_fields, check.once ? QString() : fieldsText(line.entry));
    if (!m_manual->isHidden()) {
        m_manual->showStep(check, line.entry.name, cell);
    }
    showEarlier(check, line, cell);
}

/// The results that do not decide: those before a rerun, and other machines'.
void CellDetails::showEarlier(const qa::Check& check, const qa::GridLine& line,
                              const qa::GridCell& cell) {
    constexpr qsizetype most = 6;
    QList<qa::CellResult> others;
    QStringList ids;
    for (const qa::CellResult& one : m_state.round().results) {
        if (one.check == check.name && one.entry == (check.once ? QString() : line.entry.name) &&
            cell.result && one.id != cell.result->id && one.status != qa::CellStatus::Pending) {
            others.prepend(one);
            ids << one.id;
        }
    }
    if (std::exchange(m_earlierIds, ids) == ids) {
        return;
    }
    clearLayout(m_earlier);
    if (!others.isEmpty()) {
        m_earlier->addWidget(newLabel(tr("Other results in this round"), "caption"));
    }
    for (const qa::CellResult& one : others.mid(0, most)) {
        const QString text = dotted({markOf(one.status).glyph + " " + wordFor(one.status),
                                     clipped(one.machine.host, 20), whenText(one.time)});
        if (one.run.isEmpty()) {
            m_earlier->addWidget(
                newParagraph(dotted({text, one.person, clipped(one.detail, 200)}), "caption"));
            continue;
        }
        QPushButton* link = newButton(text, "otherResult", "link");
        link->setToolTip(plainTip(clipped(one.detail, 400)));
        connect(link, &QPushButton::clicked, this, [this, run = one.run] { emit runChosen(run); });
        m_earlier->addWidget(link);
    }
}

void CellDetails::offerActions() {
    const qa::Round& round = m_state.round();
    const auto any = [this](const std::function<bool(const qa::GridCell&)>& is) {
        return std::ranges::any_of(m_places, [&](const GridPlace& at) {
            return is(m_state.standing().grid.lines[at.line].cells[at.check]);
        });
    };
    const bool started = !round.id.isEmpty();
    const bool waivable =
        started && any([](const qa::GridCell& cell) { return cell.isOpen() && !cell.job; });
    m_open->setVisible(!m_run.isEmpty());
    m_rerun->setVisible(started && std::ranges::any_of(m_places, [&round](const GridPlace& at) {
                            return !round.checklist.checks[at.check].isManual() &&
                                   !round.importedEntries.contains(round.entries[at.line].name);
                        }));
    m_rerun->setEnabled(!m_state.isRunning() && !m_state.isRunElsewhere());
    m_askWaiver->setVisible(waivable);
    m_withdraw->setVisible(any([](const qa::GridCell& cell) { return cell.waiver.has_value(); }));
    if (!waivable) {
        m_waiverForm->hide();
    }
}

void CellDetails::waive() {
    if (m_reason->text().trimmed().isEmpty()) {
        m_reason->setFocus();
    } else if (m_person->text().trimmed().isEmpty()) {
        m_person->setFocus();
    }
    m_state.record([cells = names(), person = m_person->text(), reason = m_reason->text()](
                       const QString& round) { qa::waive(round, cells, person, reason); },
                   [this] {
                       emit waived();
                       m_reason->clear();
                       m_waiverForm->hide();
                   });
}

QList<qa::CellName> CellDetails::names() const {
    const qa::Round& round = m_state.round();
    QList<qa::CellName> all;
    for (const GridPlace& at : m_places) {
        all << qa::CellName{round.entries[at.line].name, round.checklist.checks[at.check].name};
    }
    return all;
}

QList<qa::EntryWork> CellDetails::work() const {
    QSet<std::pair<QString, qsizetype>> chosen;
    for (const GridPlace& at : m_places) {
        chosen.insert({m_state.round().entries[at.line].name, at.check});
    }
    return qa::workFor(m_state.round(), [&chosen](const qa::GridLine& line, qsizetype check) {
        return chosen.contains({line.entry.name, check});
    });
}

} // namespace shakedown
