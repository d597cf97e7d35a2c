#include "checklists/round_banner.h"

#include "checklists/grid_view.h"
#include "checklists/round_pdf.h"
#include "jobs/checklist/bundles.h"
#include "jobs/checklist/standing.h"
#include "jobs/project.h"
#include "model/text.h"
#include "process/files.h"
#include "reports/round_reports.h"
#include "store/rounds.h"

#include <QMenu>
#include <QRegularExpression>

namespace shakedown {
namespace {

/// Read anew, so that no report calls a sign-off good that has gone stale since it was shown.
qa::RoundReport currentReport(const QString& id, const std::stop_token& stop) {
    const qa::Standing standing = qa::standingOf(id, stop);
    return {standing, qa::nightsBefore(standing.round, qa::shownNights),
            qa::roundFolder(dataHome(), id)};
}

bool hasCellsToRun(const qa::Standing& standing) {
    const QList<qa::Check>& checks = standing.round.checklist.checks;
    return std::ranges::any_of(standing.grid.lines, [&](const qa::GridLine& line) {
        if (standing.round.importedEntries.contains(line.entry.name)) {
            return false;
        }
        for (qsizetype i = 0; i < checks.size(); ++i) {
            if (line.cells[i].isOpen() && !checks[i].isManual()) {
                return true;
            }
        }
        return false;
    });
}

QString unstartedText(const qa::Round& round) {
    const QString checks = counted(round.checklist.checks.size(), "1 check", "%1 checks");
    return round.entries.isEmpty()
               ? RoundBanner::tr("%1, on the entries that its generator will give.").arg(checks)
               : RoundBanner::tr("%1 on %2.")
                     .arg(checks, counted(round.entries.size(), "1 entry", "%1 entries"));
}

/// Why the counts are lower than the cells that are to be seen, if they are.
QString sharedCellsNote(const qa::Standing& standing) {
    const QList<qa::Check>& checks = standing.round.checklist.checks;
    for (qsizetype i = 0; i < checks.size(); ++i) {
        const auto applies = [i](const qa::GridLine& line) {
            return line.cells[i].applies;
        };
        if (checks[i].once && std::ranges::count_if(standing.grid.lines, applies) > 1) {
            return RoundBanner::tr("A check that entries share counts once.");
        }
    }
    return {};
}

QString roundProgressText(const RoundState& state) {
    const qa::Activity& now = state.activity();
    if (now.total == 0) {
        return RoundBanner::tr("Running");
    }
    return (state.isRunningHere() ? RoundBanner::tr("Running: %1 of %2 cells done")
                                  : RoundBanner::tr("Running: %1 of %2 jobs done"))
        .arg(now.done)
        .arg(now.total);
}

/// "numkit-release-20261231-052230-1a2b3c".
QString exportNameOf(const qa::Round& round) {
    static const QRegularExpression gaps(R"([^\p{L}\p{N}]+)");
    return (round.checklist.name.left(40).toLower().split(gaps, Qt::SkipEmptyParts) << round.id)
        .join('-');
}

} // namespace

RoundBanner::RoundBanner(const RoundState& state) : m_state(state) {
    setProperty("role", "box");
    m_sentence->setObjectName("roundVerdict");
    m_detail->setObjectName("roundDetail");
    m_release->setObjectName("roundRelease");
    m_signed->setObjectName("signOffState");
    m_progress->setTextVisible(false);
    m_progress->setAccessibleName(tr("Progress of the round"));
    m_rerun->setToolTip(tr("Run the cells that failed, are blocked or have not run"));
    QHBoxLayout* content =
        row({column({m_sentence, m_detail, m_release, m_signed, m_progress}, {}, 3), m_rerun,
             m_sign, m_export},
            {14, 8, 14, 8});
    content->setStretch(0, 1);
    setLayout(content);
    addExportMenu();
    connect(&m_exporting, &FileExport::written, this, &RoundBanner::exported);
    connect(&m_exporting, &FileExport::failed, this, &RoundBanner::failed);
    connect(m_rerun, &QPushButton::clicked, this, &RoundBanner::openCellsWanted);
    connect(m_sign, &QPushButton::clicked, this, &RoundBanner::signOffWanted);
    connect(&state, &RoundState::changed, this, &RoundBanner::refresh);
}

void RoundBanner::refresh() {
    const qa::Standing& standing = m_state.standing();
    const qa::Round& round = standing.round;
    const qa::Activity& now = m_state.activity();
    const bool started = !round.id.isEmpty();
    const bool busy = m_state.isRunning() || m_state.isRunElsewhere();
    Mark mark = started && !busy ? markOf(standing.grid.verdict) : Mark();
    QString sentence = mark.glyph + " " + standing.grid.sentence;
    QString detail = (standing.grid.detail + " " + sharedCellsNote(standing)).trimmed();
    if (busy) {
        sentence = roundProgressText(m_state);
        detail = m_state.isRunning() ? clipped(dotted({now.entry, now.text}), 120)
                                     : tr("Another Shakedown is running this round.");
    } else if (!started) {
        sentence = tr("Not run yet");
        detail = unstartedText(round);
    } else if (!standing.outdated.isEmpty()) {
        mark.tone = mark.tone == Tone::Good ? Tone::Warn : mark.tone;
        sentence = "▲ " + tr("Out of date. %1").arg(standing.grid.sentence);
        detail += " " + clipped(standing.outdated.join(' '), 300);
    }
    setTone(this, mark.tone);
    setTone(m_sentence, mark.tone);
    m_sentence->setText(sentence);
    showText(m_detail, detail.trimmed());
    const QString& channel = round.request.channel;
    const QString installed = standing.grid.packageVersions.join(", ");
    showText(m_release,
             dotted({titleOf(round.release),
                     installed.isEmpty() ? "" : tr("installed %1").arg(installed),
                     channel.isEmpty() ? "" : tr("only the channel %1").arg(channel),
                     started && round.request.file.isEmpty() ? tr("from a bundle") : ""}));
    showSignOff();
    m_progress->setVisible(busy);
    m_progress->setRange(0, static_cast<int>(now.total));
    m_progress->setValue(static_cast<int>(now.done));
    m_rerun->setVisible(started && !busy && hasCellsToRun(standing));
    m_sign->setVisible(started && !busy &&
                       (standing.signOff() == nullptr || !standing.whyStale().isEmpty()));
    m_export->setVisible(started && !busy);
}

void RoundBanner::showSignOff() {
    const qa::Standing& standing = m_state.standing();
    const qa::SignOff* signOff = standing.signOff();
    if (signOff == nullptr) {
        m_signed->hide();
    } else if (const QStringList stale = standing.whyStale(); !stale.isEmpty()) {
        const bool ofCells = signOff->evidence != standing.grid.evidence;
        showText(m_signed, "▲ " + standing.signOffText() + (ofCells ? ". " + stale.first() : ""));
        setTone(m_signed, Tone::Warn);
    } else {
        const bool holds = m_state.isHeldAgainstRelease();
        showText(m_signed,
                 holds ? dotted({"✓ " + standing.signOffText(), clipped(signOff->remark, 200)})
                       : tr("Checking whether the sign-off still holds…"));
        setTone(m_signed, holds ? Tone::Good : Tone::Muted);
    }
}

void RoundBanner::addExportMenu() {
    auto* menu = new QMenu(this);
    const auto add = [this, menu](const QString& title, const QString& name, const QString& suffix,
                                  const Writer& write) {
        menu->addAction(title + "…", this,
                        [=, this] {
                            const QString id = m_state.round().id;
                            m_exporting.ask(title, exportNameOf(m_state.round()) + "." + suffix,
                                            std::bind_front(write, id));
                        })
            ->setObjectName(name);
    };
    add(tr("PDF"), "pdf", "pdf", [](const QString& id, const QString& path, const auto& stop) {
        writeFile(path, roundPdf(currentReport(id, stop)));
    });
    for (const ExportFormat format :
         {ExportFormat::Html, ExportFormat::Csv, ExportFormat::JUnit, ExportFormat::Markdown}) {
        add(titleOf(format), nameOf(format), suffixOf(format),
            [format](const QString& id, const QString& path, const auto& stop) {
                writeFile(path, qa::exported(currentReport(id, stop), format, QLocale::system()));
            });
    }
    menu->addSeparator();
    add(tr("Bundle, for another machine"), "bundle", qa::bundleSuffix, qa::exportBundle);
    m_export->setMenu(menu);
}

} // namespace shakedown
