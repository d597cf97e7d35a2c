// A menu in which a click on an item chooses it, while a click on its box, or Space, ticks it and
// leaves the menu open.
#pragma once

#include <QMenu>

namespace shakedown {

class TickMenu : public QMenu {
    Q_OBJECT

public:
    using QMenu::QMenu;

signals:
    void ticked(QAction* action);

protected:
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    bool tick(QAction* action);
};

} // namespace shakedown
