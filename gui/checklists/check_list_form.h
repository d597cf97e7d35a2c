// A checklist's checks: a list to add to, take from and reorder, beside the chosen one's form.
#pragma once

#include "model/checklist.h"

#include <QWidget>

class QListWidget;
class QPushButton;
class QStackedWidget;

namespace shakedown {

class CheckForm;

class CheckListForm : public QWidget {
    Q_OBJECT

public:
    explicit CheckListForm(const QList<qa::Check>& checks);

    /// Throws an Error for a field that cannot be read, and chooses its check.
    [[nodiscard]] QList<qa::Check> checks();

    void choose(qsizetype index);

private:
    QPushButton* addButton();
    void add(const qa::Check& check);
    void addNew(const qa::Step& step);
    void removeChosen();
    void moveChosen(int by);
    void showTitles();
    void showChosen();

    QList<CheckForm*> m_forms; ///< One for each row of the list.
    QListWidget* m_list = nullptr;
    QStackedWidget* m_pages = nullptr;
    QPushButton* m_remove = nullptr;
    QPushButton* m_up = nullptr;
    QPushButton* m_down = nullptr;
};

} // namespace shakedown
