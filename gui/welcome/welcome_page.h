// The Welcome page: open a folder, clone a URL, try the demo or return to a recent project.
#pragma once

#include "jobs/project.h"
#include "models/task.h"
#include "widgets/notice.h"

#include <QLineEdit>
#include <QProgressBar>

namespace shakedown {

struct OpenedProject {
    Project project;
    std::vector<Revision> revisions;
    bool isDemo = false;
};

class WelcomePage : public QWidget {
    Q_OBJECT

public:
    WelcomePage();

    /// Reads a folder or clones a URL, showing progress and any problem on this page.
    void open(const QString& folderOrUrl);

signals:
    void opened(const OpenedProject& project);
    /// The last open() failed or was cancelled.
    void gaveUp();
    void machineWanted();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void begin(const std::function<QString()>& locate, bool isDemo);
    void showBusy(bool busy);

    QLineEdit* m_location = new QLineEdit;
    QWidget* m_choices = nullptr;
    QWidget* m_busy = nullptr;
    QLabel* m_activity = newParagraph({}, "", Tone::Muted);
    QProgressBar* m_progress = new QProgressBar;
    Notice* m_problem = new Notice(Tone::Bad);
    QVBoxLayout* m_recent = column({}, {}, 0);
    Task m_opening;
};

} // namespace shakedown
