#include "history/saved_run_page.h"

#include "jobs/project.h"
#include "jobs/run_diff.h"
#include "results/tests_tab.h"
#include "store/history.h"
#include "store/store.h"

#include <QTimer>

namespace shakedown {

SavedRunPage::SavedRunPage() {
    m_title->setObjectName("savedRunTitle");
    QFrame* bar = newFrame("bar");
    QHBoxLayout* heading =
        row({m_back, m_title, m_swap, m_withBaseline, m_pin}, {16, 10, 16, 10}, 12);
    heading->setStretch(1, 1);
    bar->setLayout(heading);
    QVBoxLayout* content = column({bar, m_view}, {}, 0);
    content->setStretch(1, 1);
    setLayout(content);

    connect(m_back, &QPushButton::clicked, this,
            [this] { m_fromChecklist ? emit checklistWanted() : emit backWanted(); });
    connect(m_pin, &QPushButton::clicked, this, &SavedRunPage::togglePin);
    connect(m_withBaseline, &QPushButton::clicked, this, [this] { compare({}, shownId()); });
    connect(m_swap, &QPushButton::clicked, this, [this] { compare(shownId(), m_base); });
    // The view replaces its run itself when another target of a group is chosen.
    connect(&m_view->state(), &RunState::replaced, this, &SavedRunPage::loadBaseline);
    // Another process may be making the run that is shown.
    auto* poll = new QTimer(this);
    connect(poll, &QTimer::timeout, this, &SavedRunPage::reopenIfFinished);
    connect(&m_view->state(), &RunState::replaced, poll, [poll] { poll->start(1000); });
    connect(&m_view->state(), &RunState::finished, poll, &QTimer::stop);
}

void SavedRunPage::openRun(const QString& id, const std::optional<TestId>& test) {
    m_opening.start([id](auto&&...) { return Store(dataHome()).load(id); },
                    [this, test](Run run) {
                        showRun(std::move(run), {});
                        if (test) {
                            m_view->findChild<TestsTab*>()->select(*test);
                        }
                    },
                    std::bind_front(&SavedRunPage::failed, this));
}

void SavedRunPage::setOpenedFromChecklist(bool fromChecklist) {
    m_fromChecklist = fromChecklist;
    m_back->setText(fromChecklist ? tr("← Checklist") : tr("← History"));
}

void SavedRunPage::compare(const QString& base, const QString& head) {
    m_opening.start(
        [base, head](auto&&...) {
            const QString id = base.isEmpty() ? History(dataHome()).baselineFor(head) : base;
            return std::pair(diffSavedRuns(id, head), id);
        },
        [this](const std::pair<Run, QString>& diff) { showRun(diff.first, diff.second); },
        std::bind_front(&SavedRunPage::failed, this));
}

void SavedRunPage::showRun(Run run, const QString& base) {
    m_base = base;
    const QString subject = run.head ? run.head->subject : run.request.ref;
    m_title->setText(base.isEmpty() ? subject : tr("Run %1 against run %2").arg(run.id, base));
    m_view->state().replace(std::move(run));
    emit opened();
}

void SavedRunPage::loadBaseline() {
    showButtons({});
    m_pinning.start([id = shownId()](auto&&...) { return History(dataHome()).baselineFor(id); },
                    [this](const QString& baseline) { showButtons(baseline); },
                    std::bind_front(&SavedRunPage::failed, this));
}

/// `baseline` is empty if none is pinned, and absent until that is known.
void SavedRunPage::showButtons(const std::optional<QString>& baseline) {
    const bool single = m_base.isEmpty() && baseline && !m_view->state().isRunning();
    m_pinned = baseline == shownId();
    m_swap->setVisible(!m_base.isEmpty());
    m_withBaseline->setVisible(single && !m_pinned && baseline != QString());
    m_pin->setVisible(single && (m_pinned || canBeBaseline(m_view->state().run().verdict)));
    m_pin->setText(m_pinned ? tr("★ Unpin baseline") : tr("☆ Pin as baseline"));
    m_pin->setToolTip(tr("A project has one baseline for each target"));
}

void SavedRunPage::togglePin() {
    m_pinning.start(
        [id = shownId(), pinned = !m_pinned](auto&&...) {
            History history(dataHome());
            history.setPinned(id, pinned);
            return history.baselineFor(id);
        },
        [this](const QString& baseline) { showButtons(baseline); },
        std::bind_front(&SavedRunPage::failed, this));
}

void SavedRunPage::reopenIfFinished() {
    if (!m_opening.isRunning()) {
        m_opening.start([id = shownId()](auto&&...) { return Store(dataHome()).load(id); },
                        [this](const Run& run) {
                            if (run.verdict != Verdict::Running) {
                                m_view->state().replace(run);
                            }
                        },
                        std::bind_front(&SavedRunPage::failed, this));
    }
}

} // namespace shakedown
