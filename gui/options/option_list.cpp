#include "options/option_list.h"

#include "options/fields.h"

namespace shakedown {
namespace {

Row rowOfOption(const BuildOption& option) {
    Cell remark{option.help, Tone::Muted};
    if (!option.failure.isEmpty()) {
        remark = {QObject::tr("✕ Does not configure: %1").arg(option.failure), Tone::Bad};
    } else if (option.forGpu) {
        remark = {QObject::tr("★ Suggested for this device. %1").arg(option.help), Tone::Accent};
    }
    return {{option.name}, {option.value}, remark};
}

} // namespace

OptionList::OptionList()
    : m_table(new TableView(tr("The project's options"), "projectOptions",
                            {{tr("Option"), 270}, {tr("As configured"), 120}, {tr("Meaning")}})),
      m_content(new EmptyView(m_table)) {
    m_search->setAccessibleName(tr("Search the options"));
    m_search->setClearButtonEnabled(true);
    setLayout(column({row({filled(m_search, "optionSearch", {}, tr("Search the project's options")),
                           m_set, m_check}),
                      m_content}));
    connect(m_search, &QLineEdit::textChanged, this, &OptionList::applyFilter);
    connect(m_table, &TableView::currentRowChanged, this, &OptionList::showAction);
    connect(m_table, &QTreeView::activated, this, &OptionList::chooseCurrent);
    connect(m_set, &QPushButton::clicked, this, &OptionList::chooseCurrent);
    connect(m_check, &QPushButton::clicked, this, &OptionList::checkChosen);
    showChecking(false);
    setOptions({});
}

void OptionList::setOptions(std::vector<BuildOption> options) {
    m_table->setRows({});
    m_options = std::move(options);
    std::ranges::stable_partition(m_options, &BuildOption::forGpu);
    m_table->setRows(m_options, rowOfOption);
    if (m_options.empty()) {
        m_content->showEmpty({},
                             tr("A CMake project's options appear here once it has been "
                                "configured for this target, by a run or by the button above."));
    } else {
        m_content->showContent();
    }
    applyFilter();
}

void OptionList::showChecking(bool checking) {
    m_check->setText(checking ? tr("Stop configuring") : tr("Check by configuring"));
}

void OptionList::applyFilter() {
    m_table->setRowFilter([this, text = m_search->text().trimmed()](int position) {
        const BuildOption& option = m_options.at(position);
        return (option.name + '\n' + option.help).contains(text, Qt::CaseInsensitive);
    });
    m_table->selectFirstShown();
    showAction();
}

void OptionList::showAction() {
    const int position = m_table->currentRow();
    const BuildOption option = position < 0 ? BuildOption() : m_options.at(position);
    m_set->setEnabled(position >= 0);
    m_set->setText(!option.isSwitch ? tr("Set")
                                    : (option.value == "ON" ? tr("Turn off") : tr("Turn on")));
}

void OptionList::chooseCurrent() {
    const BuildOption& option = m_options.at(m_table->currentRow());
    emit defineChosen(option.name,
                      option.isSwitch ? (option.value == "ON" ? "OFF" : "ON") : option.value);
}

} // namespace shakedown
