// The project's own CMake options, to search and to set. Those for the target's GPU come first.
#pragma once

#include "model/build_option.h"
#include "widgets/empty_view.h"
#include "widgets/table_view.h"

#include <QLineEdit>

namespace shakedown {

class OptionList : public QWidget {
    Q_OBJECT

public:
    OptionList();

    void setOptions(std::vector<BuildOption> options);

    /// While it is true, the check can only be cancelled.
    void showChecking(bool checking);

signals:
    /// A switch comes turned over, and any other option with the value that it has.
    void defineChosen(const QString& name, const QString& value);
    void checkChosen();

private:
    void applyFilter();
    void showAction();
    void chooseCurrent();

    std::vector<BuildOption> m_options;
    QLineEdit* m_search = new QLineEdit;
    TableView* m_table;
    EmptyView* m_content;
    QPushButton* m_set = newButton({}, "setOption");
    QPushButton* m_check = newButton({}, "checkByConfiguring");
};

} // namespace shakedown
