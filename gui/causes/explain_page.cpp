#include "causes/explain_page.h"

#include "binary/image.h"
#include "causes/cause_box.h"
#include "causes/toned_lines.h"
#include "jobs/explain_file.h"
#include "jobs/target_setup.h"
#include "model/text.h"
#include "options/fields.h"
#include "process/files.h"
#include "widgets/drops.h"
#include "widgets/questions.h"

#include <QClipboard>
#include <QDir>
#include <QDropEvent>
#include <QGuiApplication>
#include <QMimeData>

namespace shakedown {
namespace {

QList<TonedLine> linesOfDetails(const Cause& cause) {
    QList<TonedLine> lines = linesOfLibraries(cause.libraries, cause.searched);
    for (const Stack& stack : cause.stacks) {
        lines << TonedLine{stack.title, Tone::Warn};
        for (const Frame& frame : stack.frames) {
            lines << TonedLine{"  " + dotted({frame.function, placeOf(frame)})};
        }
    }
    for (const TestId& test : cause.tests.mid(0, 200)) {
        lines << TonedLine{"✕ " + test.name, Tone::Bad};
    }
    return lines;
}

QVBoxLayout* explanationColumn(QWidget* sentence, QLayout* causes, QWidget* next, QWidget* log) {
    QVBoxLayout* layout = column({sentence, causes, next, log, Stretch()}, {16, 12, 16, 12});
    layout->setStretchFactor(log, 1000); // When it is shown, it takes the spare room.
    return layout;
}

} // namespace

ExplainPage::ExplainPage(Project project)
    : m_project(std::move(project)),
      m_content(new EmptyView(scrolling(
          holding(explanationColumn(m_sentence, m_causes, m_next, m_log)), tr("Explanation")))) {
    m_next->setObjectName("explanationNext");
    m_next->setText(tr("The end of the log is below: look there for the first error. To run a CI "
                       "job's failing tests on this machine, give its log to Reproduce CI."));
    setAcceptDrops(true);
    m_sentence->setObjectName("explanation");
    QPushButton* browse = newButton(tr("Browse…"), "browseToExplain");
    QPushButton* paste = newButton(tr("Paste a log"), "pasteLog");
    QPushButton* start = newButton(tr("Explain"), "explain", "primary");
    QFrame* bar = newFrame("bar");
    bar->setLayout(
        column({row({newLabel(tr("Explain a file"), "title"),
                     filled(m_file, "explainedFile", {}, tr("A log, or a program or library")),
                     browse, paste, start}),
                filled(m_variables, "explainVariables", {},
                       tr("Variables that the program would have, as NAME=VALUE")),
                m_problem},
               {16, 12, 16, 12}));
    m_file->setAccessibleName(tr("File"));
    m_variables->setAccessibleName(tr("Variables"));
    QVBoxLayout* content = column({bar, m_content}, {}, 0);
    content->setStretchFactor(m_content, 1);
    setLayout(content);
    m_content->showEmpty(
        tr("Drop a log or a program here"),
        tr("Shakedown looks for known failures in a log from any build or test run. Of a Windows "
           "or Linux "
           "program it shows what that loads, and what is missing. Nothing is run."),
        tr("Choose a file…"));
    const auto explainTyped = [this] {
        explain(typedPath(m_file->text()));
    };
    connect(start, &QPushButton::clicked, this, explainTyped);
    connect(m_file, &QLineEdit::returnPressed, this, explainTyped);
    connect(m_variables, &QLineEdit::returnPressed, this, explainTyped);
    connect(browse, &QPushButton::clicked, this, &ExplainPage::chooseFile);
    connect(m_content, &EmptyView::actionChosen, this, &ExplainPage::chooseFile);
    connect(paste, &QPushButton::clicked, this, &ExplainPage::explainPasted);
}

void ExplainPage::dragEnterEvent(QDragEnterEvent* event) {
    acceptFiles(*event);
}

void ExplainPage::dropEvent(QDropEvent* event) {
    if (acceptFiles(*event)) {
        explain(localFilesIn(*event->mimeData()).first());
    }
}

void ExplainPage::chooseFile() {
    askForFile(this, tr("A log, or a program"), std::bind_front(&ExplainPage::explain, this));
}

void ExplainPage::explainPasted() {
    try {
        if (!m_pasted.isValid()) {
            throwFileError(QDir::tempPath(), m_pasted.errorString());
        }
        const QString path = m_pasted.filePath(tr("pasted.log"));
        writeFile(path, QGuiApplication::clipboard()->text().toUtf8());
        explain(path);
    } catch (const Error& error) {
        m_problem->say(error.diagnosis());
    }
}

void ExplainPage::explain(const QString& path) {
    if (path.isEmpty()) {
        chooseFile();
        return;
    }
    m_file->setText(QDir::toNativeSeparators(path));
    m_problem->hide();
    m_content->showEmpty({}, tr("Reading %1…").arg(QFileInfo(path).fileName()));
    m_explaining.start(
        [project = m_project, path, typed = m_variables->text()](const std::stop_token& stop,
                                                                 auto&&) {
            const Variables variables = variablesIn(typed);
            return looksLikeImage(path)
                       ? explainBinary(path, QFileInfo(path).absolutePath(), variables, stop)
                       : explainLog(path,
                                    overlaid(sharedRecipe(project, {}, stop), project.settings()),
                                    variables, stop);
        },
        [this, path](const Explanation& explanation) {
            showExplanation(explanation);
            showLogEnd(explanation.foundProblem() || looksLikeImage(path) ? QString() : path);
        },
        [this](const Diagnosis& why) {
            m_problem->say(why);
            m_content->showEmpty({}, tr("Nothing was explained."), tr("Choose another file…"));
        });
}

void ExplainPage::showLogEnd(const QString& path) {
    m_next->setVisible(!path.isEmpty());
    m_log->setVisible(!path.isEmpty());
    m_log->showLog({}, {}); // Every pasted log has the same path.
    if (!path.isEmpty()) {
        const QFileInfo file(path);
        m_log->showLog(file.absolutePath(), {file.fileName()});
    }
}

void ExplainPage::showExplanation(const Explanation& explanation) {
    m_content->showContent();
    m_sentence->setText(explanation.sentence);
    setTone(m_sentence, explanation.foundProblem() ? Tone::Bad : Tone::Plain);
    clearLayout(m_causes);
    const auto addText = [this](const QList<TonedLine>& lines) {
        if (!lines.isEmpty()) {
            auto* text = new TonedText(tr("Details"), "explanationDetails");
            text->setLines(lines);
            text->setFixedHeight(std::min(static_cast<int>(lines.size()) + 2, 22) *
                                 QFontMetrics(codeFont()).lineSpacing());
            m_causes->addWidget(text);
        }
    };
    for (const Cause& cause : explanation.causes) {
        auto* box = new CauseBox;
        m_causes->addWidget(box);
        box->showCause(&cause, false);
        addText(linesOfDetails(cause));
    }
    if (explanation.causes.empty()) {
        addText(linesOfLibraries(explanation.libraries, {}));
    }
}

} // namespace shakedown
