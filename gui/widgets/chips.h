// A row of pills, of which one is chosen.
#pragma once

#include <QButtonGroup>
#include <QWidget>

namespace shakedown {

class Chips : public QWidget {
    Q_OBJECT

public:
    explicit Chips(QStringList titles);

    [[nodiscard]] int current() const { return m_group.checkedId(); }
    void setCurrent(int chip);
    void setCount(int chip, qint64 count);
    void setOffered(int chip, bool offered);

signals:
    /// By the user.
    void chosen();

private:
    QStringList m_titles;
    QButtonGroup m_group;
};

} // namespace shakedown
