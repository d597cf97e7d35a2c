#include "welcome/welcome_page.h"

#include "jobs/demo.h"
#include "model/text.h"
#include "models/table_model.h"
#include "preferences.h"
#include "widgets/questions.h"
#include "widgets/styled_text.h"

#include <QDir>

namespace shakedown {
namespace {

QFrame* card(const QString& title, const QString& text, QLayout* controls) {
    QFrame* frame = newFrame("box");
    frame->setLayout(
        column({newLabel(title, "title"), newParagraph(text, "", Tone::Muted), Stretch(), controls},
               {16, 14, 16, 14}, 6));
    return frame;
}

} // namespace

WelcomePage::WelcomePage() {
    QPushButton* folder = newButton(tr("Open a folder…"), "openFolder", "primary");
    QPushButton* demo = newButton(tr("Try the demo"), "tryDemo");
    QPushButton* clone = newButton(tr("Open"), "openLocation");
    QPushButton* cancel = newButton(tr("Cancel"), "cancelOpening");
    QPushButton* machine = newButton(tr("See this machine's devices"), "showMachine", "link");
    connect(machine, &QPushButton::clicked, this, &WelcomePage::machineWanted);
    m_location->setObjectName("location");
    m_location->setAccessibleName(tr("Repository URL or folder"));
    m_location->setPlaceholderText(tr("https://…, git@… or a folder's path"));
    m_progress->setTextVisible(false);
    m_progress->setAccessibleName(tr("Progress of opening"));

    QHBoxLayout* pair = row(
        {card(tr("Your checkout"),
              tr("A git repository that uses CMake, Meson, Cargo, Bazel, Make or pytest. Shakedown "
                 "only reads it."),
              row({folder, Stretch()})),
         card(tr("A first look"),
              tr("A small numeric library with a wrong result on one "
                 "branch and a slowdown on another."),
              row({demo, Stretch()}))},
        {}, 12);
    pair->setStretch(0, 1);
    pair->setStretch(1, 1);
    m_choices = holding(
        column({pair,
                card(tr("A repository's URL"), tr("It is cloned into Shakedown's own folder."),
                     row({m_location, clone})),
                row({machine, Stretch()})},
               {0, 10, 0, 0}, 12));
    m_busy = holding(row({column({m_activity, m_progress}, {}, 4), cancel}));
    QWidget* content = holding(column(
        {newLabel(tr("Shakedown"), "display"),
         newParagraph(tr("Pick a branch and hardware, press Run, and see what fails and what got "
                         "slower."),
                      "", Tone::Muted),
         m_choices, m_busy, m_problem, m_recent},
        {}, 8));
    content->setFixedWidth(660);
    QFrame* band = newFrame("band");
    band->setLayout(column({Stretch(), row({Stretch(), content, Stretch()}), Stretch()}));
    setLayout(column({band}));
    showBusy(false);

    connect(folder, &QPushButton::clicked, this, [this] {
        askForFolder(this, tr("Open a repository"), std::bind_front(&WelcomePage::open, this));
    });
    connect(demo, &QPushButton::clicked, this, [this] { begin(ownDemo, true); });
    connect(clone, &QPushButton::clicked, this, [this] { open(m_location->text()); });
    connect(m_location, &QLineEdit::returnPressed, clone, &QPushButton::click);
    connect(cancel, &QPushButton::clicked, this, [this] {
        m_opening.cancel();
        showBusy(false);
        emit gaveUp();
    });
}

void WelcomePage::open(const QString& folderOrUrl) {
    const QString text =
        folderOrUrl.startsWith("~/") ? QDir::homePath() + folderOrUrl.mid(1) : folderOrUrl;
    begin([text] { return QString(text); }, false);
}

void WelcomePage::begin(const std::function<QString()>& locate, bool isDemo) {
    m_problem->hide();
    m_activity->setText(tr("Opening…"));
    m_progress->setRange(0, 0);
    showBusy(true);
    m_opening.start(
        [locate, isDemo](const std::stop_token& stop, const ProgressSink& progress) {
            const Project project(locate());
            const Mirror mirror = project.mirror(stop, progress);
            mirror.update();
            return OpenedProject{project, mirror.revisions(), isDemo};
        },
        [this](const OpenedProject& project) {
            showBusy(false);
            emit opened(project);
        },
        [this](const Diagnosis& failure) {
            showBusy(false);
            m_problem->say(failure);
            m_location->setFocus();
            emit gaveUp();
        },
        [this](const Progress& now) {
            m_activity->setText(progressText(now));
            m_progress->setRange(0, static_cast<int>(now.total));
            m_progress->setValue(static_cast<int>(now.done));
        });
}

void WelcomePage::showBusy(bool busy) {
    m_choices->setEnabled(!busy);
    m_busy->setVisible(busy);
}

void WelcomePage::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    clearLayout(m_recent);
    const QStringList recent = preferences::recentProjects().mid(0, 5);
    if (!recent.isEmpty()) {
        m_recent->addWidget(newLabel(tr("Recent"), "caption"));
    }
    for (const QString& location : recent) {
        auto* button = new SpanButton("recentProject", "stage");
        button->setAccessibleName(location);
        button->setToolTip(plainTip(location));
        button->setSpans(
            {{projectName(location), Tone::Accent, Span::Style::Bold}, {location, Tone::Muted}});
        connect(button, &QPushButton::clicked, this, [this, location] { open(location); });
        m_recent->addWidget(button);
    }
}

} // namespace shakedown
