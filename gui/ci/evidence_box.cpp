#include "ci/evidence_box.h"

#include "ci/github_link.h"
#include "ci/token_dialog.h"
#include "jobs/ci/evidence_import.h"
#include "jobs/ci/survey.h"
#include "jobs/demo.h"
#include "model/text.h"
#include "model/verdict.h"
#include "options/fields.h"
#include "process/files.h"
#include "widgets/drops.h"
#include "widgets/questions.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>

namespace shakedown {
namespace {

QString summaryOfEvidence(const Run& run) {
    const CiReport& report = *run.imported;
    QStringList failed;
    for (const TestResult& test : run.tests) {
        if (test.status == Status::Failed && failed.size() < 20) {
            failed << test.id.name;
        }
    }
    const QString commit =
        report.mergeHead.isEmpty()
            ? report.commit.left(7)
            : tr("%1 merged into %2").arg(report.mergeHead.left(7), report.mergeInto.left(7));
    return dotted({clipped(failed.join(", "), 120), clipped(report.job, 80),
                   commit.isEmpty() ? tr("it names no commit") : commit, clipped(report.source, 60),
                   report.cutShort ? tr("cut short") : QString()});
}

} // namespace

EvidenceBox::EvidenceBox(QString project) : m_project(std::move(project)) {
    m_sentence->setObjectName("evidence");
    m_detail->setObjectName("evidenceDetail");
    m_jobs->setObjectName("failedJobs");
    m_jobs->setAccessibleName(tr("Job that failed"));
    m_jobs->setMaximumWidth(260);
    m_link->setAccessibleName(tr("Link or file"));
    m_link->setFixedWidth(270);
    QPushButton* browse = newButton(tr("Browse…"), "browseForLog");
    QPushButton* paste = newButton(tr("Paste"), "pasteCiLog");
    paste->setToolTip(tr("A log's text, a link or files, from the clipboard"));
    QHBoxLayout* input =
        row({filled(m_link, "ciLink", {}, tr("Link to a GitHub run, job or pull request")), browse,
             paste});
    if (const QString sample = demoLogIn(m_project); !sample.isEmpty()) {
        QPushButton* demo = newButton(tr("Use the demo's log"), "useDemoLog");
        connect(demo, &QPushButton::clicked, this, [this, sample] { import({sample}); });
        input->addWidget(demo);
    }
    m_input = holding(input);
    QHBoxLayout* content =
        row({column({m_sentence, m_detail}, {}, 2), m_input, m_jobs, m_open, m_clear, m_cancel},
            {14, 8, 14, 8});
    content->setStretch(0, 1);
    m_box->setLayout(content);
    m_problem->addButton(m_token);
    setLayout(column({m_box, m_problem}, {}, 5));
    connectButtons(browse, paste);
    showChosen();
}

void EvidenceBox::connectButtons(QPushButton* browse, QPushButton* paste) {
    connect(browse, &QPushButton::clicked, this, &EvidenceBox::chooseFiles);
    connect(paste, &QPushButton::clicked, this, [this] {
        if (const QMimeData* copied = QGuiApplication::clipboard()->mimeData()) {
            take(*copied);
        }
    });
    connect(m_link, &QLineEdit::returnPressed, this, [this] {
        const QString typed = typedPath(m_link->text());
        typed.isEmpty() ? chooseFiles() : import({typed});
    });
    connect(m_jobs, &QComboBox::activated, this, [this] {
        showChosen();
        emit changed();
    });
    connect(m_open, &QPushButton::clicked, this, [this] { emit runChosen(evidence()->id); });
    for (const QPushButton* button : {m_clear, m_cancel}) {
        connect(button, &QPushButton::clicked, this, [this] { showStored({}); });
    }
    connect(m_token, &QPushButton::clicked, this, [this] {
        auto* dialog = new TokenDialog(m_sources.value(0), this);
        connect(dialog, &QDialog::accepted, this, [this] { import(m_sources); });
        dialog->open();
    });
}

const Run* EvidenceBox::evidence() const {
    return m_runs.empty() ? nullptr : &m_runs.at(m_jobs->currentIndex());
}

void EvidenceBox::chooseFiles() {
    askForFiles(this, tr("A CI log, result files or a zip"),
                std::bind_front(&EvidenceBox::import, this));
}

void EvidenceBox::take(const QMimeData& given) {
    const QString text = given.hasUrls() ? given.urls().value(0).toString() : given.text();
    if (const QStringList files = localFilesIn(given); !files.isEmpty()) {
        import(files);
    } else if (!text.trimmed().contains('\n') && text.trimmed().startsWith("http")) {
        import({text.trimmed()});
    } else {
        m_sources.clear();
        load([project = m_project, path = m_pasted.filePath(tr("pasted.log")),
              text](const std::stop_token& stop, const ProgressSink& progress) {
            writeFile(path, text.toUtf8());
            return importEvidence(project, {path}, stop, progress);
        });
    }
}

void EvidenceBox::import(const QStringList& sources) {
    m_sources = sources;
    load(std::bind_front(importEvidence, m_project, sources));
}

void EvidenceBox::showStored(const QString& id) {
    m_importing.cancel();
    m_problem->hide();
    if (id.isEmpty()) {
        showRuns({});
    } else {
        load(
            [id](auto&&...) { return std::vector{evidenceOf({.ci = CiRequest{.evidence = id}})}; });
    }
}

void EvidenceBox::load(const Load& work) {
    m_problem->hide();
    m_runs.clear();
    m_importing.start(
        work, [this](const std::vector<Run>& runs) { showRuns(runs); },
        [this](const Diagnosis& why) {
            showRuns({});
            m_problem->say(why);
            m_token->setVisible(why.code.startsWith("github-"));
        },
        [this](const Progress& now) { m_detail->setText(progressText(now)); });
    showChosen();
    emit importStarted();
}

void EvidenceBox::showRuns(std::vector<Run> runs) {
    m_importing.cancel();
    m_runs = std::move(runs);
    m_jobs->clear();
    for (const Run& run : m_runs) {
        m_jobs->addItem(run.imported->job.isEmpty() ? run.imported->source : run.imported->job);
    }
    showChosen();
    emit changed();
}

void EvidenceBox::showChosen() {
    const Run* run = evidence();
    m_input->setVisible(run == nullptr && !isBusy());
    m_cancel->setVisible(isBusy());
    m_jobs->setVisible(m_runs.size() > 1);
    m_open->setVisible(run != nullptr);
    m_clear->setVisible(run != nullptr);
    const bool failed =
        run != nullptr && (run->verdict == Verdict::Failed || run->verdict == Verdict::Error);
    setTone(m_box, failed ? Tone::Bad : Tone::Plain);
    if (run == nullptr) {
        m_sentence->setText(isBusy() ? tr("Reading…") : tr("Drop a CI log here"));
        m_detail->setText(isBusy() ? QString(" ") : tr("Or a zip of logs, or result files."));
        return;
    }
    m_sentence->setText(headlineOf(*run).sentence);
    m_detail->setText(summaryOfEvidence(*run));
    m_token->hide();
    m_problem->say(run->notes.empty() ? Diagnosis() : run->notes.front().diagnosis);
}

} // namespace shakedown
