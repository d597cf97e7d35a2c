#include "checklists/check_list_form.h"

#include "checklists/check_form.h"
#include "model/error.h"
#include "options/fields.h"

#include <QListWidget>
#include <QMenu>
#include <QStackedWidget>

#include <algorithm>

namespace shakedown {
namespace {

QWidgetList tabStopsIn(const QWidget* form) {
    QWidgetList stops;
    for (QWidget* next = form->nextInFocusChain(); next != form; next = next->nextInFocusChain()) {
        if (form->isAncestorOf(next) && (next->focusPolicy() & Qt::TabFocus) != 0 &&
            next->focusProxy() == nullptr) {
            stops << next;
        }
    }
    return stops;
}

} // namespace

CheckListForm::CheckListForm(const QList<qa::Check>& checks)
    : m_list(new QListWidget), m_pages(new QStackedWidget),
      m_remove(newButton(tr("Remove"), "removeCheck", "link")),
      m_up(newButton(tr("Up"), "moveCheckUp", "link")),
      m_down(newButton(tr("Down"), "moveCheckDown", "link")) {
    m_list->setObjectName("checkList");
    m_list->setAccessibleName(tr("Checks"));
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_up->setAccessibleName(tr("Move the check up"));
    m_down->setAccessibleName(tr("Move the check down"));
    m_pages->addWidget(
        holding(column({formHint(tr("Add a check. They run in the list's order.")), Stretch()})));
    QWidget* side =
        holding(column({row({addButton(), m_remove, Stretch(), m_up, m_down}), m_list}, {}, 3));
    side->setFixedWidth(250);
    setLayout(row({side, m_pages}, {0, 12, 0, 0}, 14));
    for (const qa::Check& check : checks) {
        add(check);
    }
    connect(m_list, &QListWidget::currentRowChanged, this, &CheckListForm::showChosen);
    connect(m_remove, &QPushButton::clicked, this, &CheckListForm::removeChosen);
    connect(m_up, &QPushButton::clicked, this, [this] { moveChosen(-1); });
    connect(m_down, &QPushButton::clicked, this, [this] { moveChosen(1); });
    choose(0);
}

QPushButton* CheckListForm::addButton() {
    namespace of = qa::step;
    const std::array<qa::Step, std::variant_size_v<qa::Step>> steps{
        of::Install(),  of::Program(), of::Tests(), of::Compare(),   of::Smoke(),
        of::Accuracy(), of::Version(), of::Age(),   of::Libraries(), of::Manual()};
    QPushButton* button = newButton(tr("Add ▾"), "addCheck", "link");
    button->setAccessibleName(tr("Add a check"));
    auto* menu = new QMenu(button);
    for (const qa::Step& step : steps) {
        const auto kind = static_cast<qa::CheckKind>(step.index());
        menu->addAction(qa::titleOf(kind), this, [this, step] { addNew(step); })
            ->setObjectName(nameOf(kind));
    }
    button->setMenu(menu);
    return button;
}

void CheckListForm::add(const qa::Check& check) {
    auto* form = new CheckForm(check);
    m_forms << form;
    QWidget* page = scrolling(form, tr("The chosen check"));
    page->setFocusPolicy(Qt::NoFocus);
    m_pages->addWidget(page);
    m_list->addItem(form->title());
    connect(form, &CheckForm::titleChanged, this, &CheckListForm::showTitles);
}

void CheckListForm::addNew(const qa::Step& step) {
    qa::Check check;
    check.step = step;
    check.once = check.isManual();
    check.name = qa::titleOf(check.kind());
    for (int number = 2; !m_list->findItems(check.name, Qt::MatchStartsWith).isEmpty(); ++number) {
        check.name = qa::titleOf(check.kind()) + " " + QString::number(number);
    }
    add(check);
    // Tab would come to a new widget last, after Save.
    QWidget* before = m_list;
    for (QWidget* field : tabStopsIn(m_forms.last())) {
        setTabOrder(std::exchange(before, field), field);
    }
    choose(m_forms.size() - 1);
    m_forms.last()->editName();
}

void CheckListForm::removeChosen() {
    const int index = m_list->currentRow();
    m_list->setCurrentRow(-1);
    m_forms.removeAt(index);
    delete m_list->takeItem(index);
    delete m_pages->widget(index + 1);
    choose(std::min<qsizetype>(index, m_forms.size() - 1));
}

void CheckListForm::moveChosen(int by) {
    const int index = m_list->currentRow();
    QWidget* page = m_pages->widget(index + 1);
    m_pages->removeWidget(page);
    m_pages->insertWidget(index + 1 + by, page);
    m_forms.move(index, index + by);
    showTitles();
    choose(index + by);
}

void CheckListForm::showTitles() {
    for (int i = 0; i < m_list->count(); ++i) {
        m_list->item(i)->setText(m_forms[i]->title());
    }
}

void CheckListForm::choose(qsizetype index) {
    m_list->setCurrentRow(static_cast<int>(index));
    showChosen();
}

void CheckListForm::showChosen() {
    const int index = m_list->currentRow();
    m_pages->setCurrentIndex(index + 1);
    m_remove->setEnabled(index >= 0);
    m_up->setEnabled(index > 0);
    m_down->setEnabled(index >= 0 && index + 1 < m_list->count());
}

QList<qa::Check> CheckListForm::checks() {
    QList<qa::Check> all;
    try {
        for (CheckForm* form : m_forms) {
            all << form->check();
        }
    } catch (const Error&) {
        choose(all.size());
        throw;
    }
    return all;
}

} // namespace shakedown
