#include "widgets/chips.h"

#include "widgets/parts.h"

namespace shakedown {

Chips::Chips(QStringList titles) : m_titles(std::move(titles)) {
    setLayout(row({}, {}, 4));
    for (int chip = 0; chip < m_titles.size(); ++chip) {
        QPushButton* button = newButton(m_titles[chip], "chip", "chip");
        button->setCheckable(true);
        m_group.addButton(button, chip);
        layout()->addWidget(button);
    }
    setCurrent(0);
    connect(&m_group, &QButtonGroup::idClicked, this, &Chips::chosen);
}

void Chips::setCurrent(int chip) {
    m_group.button(chip)->setChecked(true);
}

void Chips::setCount(int chip, qint64 count) {
    m_group.button(chip)->setText(m_titles[chip] + " " + QLocale(QLocale::English).toString(count));
}

void Chips::setOffered(int chip, bool offered) {
    m_group.button(chip)->setVisible(offered);
}

} // namespace shakedown
