// A cause in a box: what happened, the evidence, what to do, and the buttons that do it.
#pragma once

#include "model/cause.h"
#include "widgets/parts.h"

#include <QMenu>

namespace shakedown {

class CauseBox : public QFrame {
    Q_OBJECT

public:
    /// Hidden until it has a cause to show.
    CauseBox();

    /// Null hides it. The fixes are left out where nothing could be run again with them.
    void showCause(const Cause* cause, bool withFixes);

signals:
    void fixChosen(const Fix& fix);

private:
    void askForFolder();

    QLabel* m_summary = newParagraph({}, "strong");
    QLabel* m_evidence = newParagraph();
    QLabel* m_remedy = newParagraph();
    QPushButton* m_fix = newButton({}, "applyFix", "primary");
    QPushButton* m_other = newButton({}, "otherFix");
    QWidget* m_buttons;
    QMenu* m_others = new QMenu(this);
    Fix m_first;
};

} // namespace shakedown
