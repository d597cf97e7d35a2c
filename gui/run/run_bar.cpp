#include "run/run_bar.h"

#include "jobs/target_setup.h"
#include "model/text.h"
#include "preferences.h"

namespace shakedown {
namespace {

QLayout* captioned(const QString& caption, QWidget* widget) {
    widget->setAccessibleName(caption);
    return column({newLabel(caption, "caption"), widget}, {}, 2);
}

/// An option that narrows or slows every run would be forgotten out of sight.
QString optionsTitle(const RunRequest& request) {
    QStringList parts{request.filter, request.label,
                      request.lastStatus ? nameOf(*request.lastStatus) : ""};
    parts.removeAll({});
    if (!parts.isEmpty()) {
        parts.first().prepend(tr("only "));
    }
    if (request.repetition.times > 1) {
        parts << tr("%1 times").arg(request.repetition.times);
    }
    if (request.repetition.shuffle) {
        parts << tr("shuffled");
    }
    if (request.exact) {
        parts << tr("exact");
    }
    if (request.coverage) {
        parts << tr("coverage");
    }
    if (request.benchmarks) {
        parts << tr("benchmarks");
    }
    if (request.timeBuild) {
        parts << tr("timed build");
    }
    if (!request.baseTarget.isEmpty()) {
        parts << tr("base on %1").arg(request.baseTarget);
    }
    return parts.isEmpty() ? tr("Options…")
                           : withoutShortcuts(tr("Options: %1").arg(clipped(parts.join(", "), 21)));
}

struct Loaded {
    std::vector<Revision> revisions;
    Diagnosis problem; ///< With one remote, while the others were fetched.
};

Loaded load(const Mirror& mirror, bool fetch) {
    Loaded loaded;
    try {
        fetch ? mirror.fetch() : mirror.update();
    } catch (const Error& error) {
        loaded.problem = error.diagnosis();
    }
    loaded.revisions = mirror.revisions();
    return loaded;
}

} // namespace

RunBar::RunBar(Project project, const std::vector<Revision>& revisions, const DeviceList& devices)
    : m_project(std::move(project)), m_target(new TargetPicker(devices)) {
    setProperty("role", "bar");
    QHBoxLayout* line =
        row({captioned(tr("Branch"), m_head), captioned(tr("Merge into"), m_into),
             captioned(tr("Compare with"), m_base), captioned(tr("Hardware"), m_target),
             m_optionsButton, Stretch(), holding(row({m_watch}, {0, 0, 0, 7})), m_cancel, m_run},
            {16, 8, 16, 10}, 10);
    for (QWidget* button : {m_optionsButton, m_cancel, m_run}) {
        line->setAlignment(button, Qt::AlignBottom);
    }
    line->setAlignment(m_watch->parentWidget(), Qt::AlignBottom);
    setLayout(line);
    m_watch->setObjectName("watch");
    m_watch->setToolTip(tr("Run the working copy again whenever a file is saved"));
    m_run->setShortcut(QKeySequence("Ctrl+R"));
    m_run->setToolTip(tr("Check out, build and test (Ctrl+R)"));
    m_into->setToolTip(tr("Test the result of merging the branch into this one, as CI does. Your "
                          "repository is not changed."));
    m_base->setNoChoiceName(tr("No comparison"));

    connect(m_head, &RevisionPicker::chosen, this, [this] {
        if (m_head->showsPullRequest()) {
            m_into->setRef({}); // It has a target of its own, which an earlier choice would hide.
        }
        showMergeDefault();
    });
    const auto remember = [this] {
        preferences::setLastChoices(request());
    };
    for (RevisionPicker* picker : pickers()) {
        picker->setRevisions(revisions);
        connect(picker, &RevisionPicker::chosen, this, remember);
        connect(picker, &RevisionPicker::opened, this, &RunBar::refreshRevisions);
        connect(picker, &RevisionPicker::fetchWanted, this, [this] { loadRevisions(!m_fetching); });
    }
    connect(m_head, &RevisionPicker::chosen, this,
            [this] { setWatching(isWatching() && m_head->ref().isEmpty()); });
    connect(m_watch, &QCheckBox::toggled, this, [this](bool on) {
        if (on) {
            m_head->setRef({});
            showMergeDefault();
        }
        emit watchChosen(on);
    });
    connect(m_target, &TargetPicker::chosen, this, remember);
    connect(m_head, &RevisionPicker::chosen, this, &RunBar::refreshTargets);
    connect(m_optionsButton, &QPushButton::clicked, this, &RunBar::optionsChosen);
    connect(m_run, &QPushButton::clicked, this, &RunBar::runChosen);
    connect(m_cancel, &QPushButton::clicked, this, &RunBar::cancelChosen);
    showRunning(false);
    m_watch->parentWidget()->setHidden(m_project.source().remote); // A URL has no working copy.
}

RunRequest RunBar::request() const {
    RunRequest request = m_options;
    request.project = m_project.source().location;
    request.ref = m_head->ref();
    request.mergeInto = m_into->ref();
    request.base = m_base->ref().isEmpty() ? std::nullopt : std::optional(m_base->ref());
    request.mergeBase = m_base->usesMergeBase();
    request.targets = m_target->targets();
    request.target = request.targets.first();
    return request;
}

void RunBar::setRequest(const RunRequest& request) {
    m_options = request;
    m_head->setRef(request.ref);
    m_into->setRef(request.mergeInto);
    showMergeDefault();
    m_base->setRef(request.base.value_or(QString()));
    m_base->setUsesMergeBase(request.mergeBase);
    m_target->setTargets(request.targets.contains(request.target) ? request.targets
                                                                  : QStringList(request.target));
    refreshTargets();
    m_optionsButton->setText(optionsTitle(request));
    preferences::setLastChoices(this->request());
}

void RunBar::showMergeDefault() {
    m_into->setNoChoiceName(m_head->showsPullRequest() ? tr("Its target") : tr("No merge"));
}

void RunBar::refreshTargets() {
    showTargets();
    // A run says what is wrong with a recipe that cannot be read.
    m_readingTargets.start(
        [project = m_project, wanted = request()](const std::stop_token& stop, auto&&) {
            return sharedRecipe(project, wanted, stop);
        },
        [this](const Recipe& shared) {
            m_shared = shared;
            showTargets();
        },
        [](const Diagnosis&) {});
}

void RunBar::showTargets() {
    try {
        m_target->setRecipe(overlaid(m_shared, m_project.settings()));
    } catch (const Error&) {
        m_target->setRecipe(m_shared);
    }
}

void RunBar::showRunning(bool running) {
    m_run->setEnabled(!running);
    m_cancel->setVisible(running);
}

void RunBar::refreshRevisions() {
    if (!m_loading.isRunning()) {
        loadRevisions(false);
    }
}

void RunBar::showFetching(const QString& status) {
    m_fetching = !status.isEmpty();
    for (RevisionPicker* picker : pickers()) {
        picker->showFetching(status);
    }
}

void RunBar::loadRevisions(bool fetch) {
    const auto finish = [this](const Diagnosis& problem) {
        showFetching({});
        for (RevisionPicker* picker : pickers()) {
            picker->showProblem(problem);
        }
    };
    showFetching(fetch ? tr("Fetching…") : QString());
    m_loading.start(
        [project = m_project, fetch](const std::stop_token& stop, const ProgressSink& progress) {
            return load(project.mirror(stop, progress), fetch);
        },
        [this, finish](const Loaded& loaded) {
            for (RevisionPicker* picker : pickers()) {
                picker->setRevisions(loaded.revisions);
            }
            finish(loaded.problem);
        },
        finish,
        [this, fetch](const Progress& now) {
            if (fetch) {
                showFetching(progressText(now));
            }
        });
}

} // namespace shakedown
