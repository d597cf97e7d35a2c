// The window: the Welcome page until a project is open, then that project.
#pragma once

#include "keyboard.h"
#include "project_view.h"
#include "welcome/welcome_page.h"

#include <QMainWindow>

namespace shakedown {

/// What the command line asked the window to start with.
struct Launch {
    QString project;
    std::optional<QString> ref;
    std::optional<QString> base;
    std::optional<QString> target;
    bool run = false;
    std::optional<QString> mergeInto;
};

class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// Opens the launch's project, or else the last one.
    explicit MainWindow(Launch launch = {});

    /// Null while the Welcome page shows.
    [[nodiscard]] ProjectView* project() const { return m_project; }

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    void showProject(const OpenedProject& opened);
    void leaveProjectFor(const QString& location);
    void showMachine();
    bool mayEndRun();

    Launch m_launch;
    KeyboardUse m_keyboard;
    DeviceList m_devices;
    QStackedWidget* m_stack = new QStackedWidget;
    WelcomePage* m_welcome = new WelcomePage;
    ProjectView* m_project = nullptr;
};

} // namespace shakedown
