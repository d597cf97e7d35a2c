#include "options/form_table.h"

#include "widgets/parts.h"
#include "widgets/typing_table.h"

#include <QComboBox>
#include <QHeaderView>

namespace shakedown {

FormTable::FormTable(const QString& title, const char* name, QList<FormColumn> columns)
    : m_columns(std::move(columns)), m_table(new TypingTable(title)) {
    setObjectName(name);
    m_table->setColumnCount(static_cast<int>(m_columns.size()));
    m_table->verticalHeader()->hide();
    for (int i = 0; i < m_columns.size(); ++i) {
        m_table->setHorizontalHeaderItem(i, new QTableWidgetItem(m_columns[i].title));
        if (m_columns[i].width == 0) {
            m_table->horizontalHeader()->setSectionResizeMode(i, QHeaderView::Stretch);
        } else {
            m_table->setColumnWidth(i, m_columns[i].width);
        }
    }
    QPushButton* add = newButton(tr("Add"), "add", "link");
    QPushButton* remove = newButton(tr("Remove"), "remove", "link");
    add->setAccessibleName(tr("Add a row to %1").arg(title));
    remove->setAccessibleName(tr("Remove the row from %1").arg(title));
    setLayout(column({row({newLabel(title, "strong"), Stretch(), add, remove}), m_table}, {}, 3));
    connect(add, &QPushButton::clicked, this, [this] {
        addRow({});
        m_table->setFocus();
        m_table->setCurrentCell(m_table->rowCount() - 1, 0);
    });
    connect(remove, &QPushButton::clicked, this,
            [this] { m_table->removeRow(m_table->currentRow()); });
}

void FormTable::addRow(const QStringList& texts) {
    const int last = m_table->rowCount();
    m_table->insertRow(last);
    for (int i = 0; i < m_columns.size(); ++i) {
        QStringList choices = m_columns[i].choices;
        if (choices.isEmpty()) {
            m_table->setItem(last, i, new QTableWidgetItem(texts.value(i)));
            continue;
        }
        choices << texts.value(i, choices.first()); // A saved value need not be a usual one.
        choices.removeDuplicates();
        auto* list = new QComboBox;
        list->setAccessibleName(m_columns[i].title);
        list->addItems(choices);
        list->setCurrentText(texts.value(i));
        m_table->setCellWidget(last, i, list);
    }
}

void FormTable::putRow(const QStringList& texts) {
    for (int line = m_table->rowCount() - 1; line >= 0; --line) {
        if (m_table->item(line, 0)->text().trimmed() == texts.first()) {
            m_table->removeRow(line);
        }
    }
    addRow(texts);
    m_table->scrollToBottom();
}

QList<QStringList> FormTable::rows() {
    m_table->setCurrentCell(-1, -1);
    return settledRows();
}

QList<QStringList> FormTable::settledRows() const {
    QList<QStringList> all;
    for (int line = 0; line < m_table->rowCount(); ++line) {
        QStringList texts;
        QString typed;
        for (int i = 0; i < m_columns.size(); ++i) {
            const auto* list = qobject_cast<QComboBox*>(m_table->cellWidget(line, i));
            texts << (list != nullptr ? list->currentText() : m_table->item(line, i)->text());
            typed += list != nullptr ? QString() : texts.last().trimmed();
        }
        if (!typed.isEmpty()) {
            all << texts;
        }
    }
    return all;
}

} // namespace shakedown
