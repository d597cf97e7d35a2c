#include "checklists/entry_table.h"

#include "checklist/matrix.h"
#include "widgets/parts.h"
#include "widgets/typing_table.h"

#include <QHeaderView>
#include <QLineEdit>

namespace shakedown {
namespace {

constexpr int cameEmptyRole = Qt::UserRole;

} // namespace

EntryTable::EntryTable(const QString& title, const char* name, const QList<Variables>& entries)
    : m_table(new TypingTable(title)) {
    setObjectName(name);
    m_table->horizontalHeader()->setDefaultSectionSize(140);
    m_table->horizontalHeader()->setStretchLastSection(true);
    m_table->setWordWrap(false);
    columnOf("build_name");
    if (entries.isEmpty()) {
        columnOf("python_version");
        columnOf("gpu_arch_type");
        columnOf("installation");
    }
    for (const Variables& fields : entries) {
        addEntry(fields);
    }
    m_newField->setObjectName("newField");
    m_newField->setAccessibleName(tr("Field to add"));
    m_newField->setEditable(true);
    m_newField->setInsertPolicy(QComboBox::NoInsert);
    m_newField->addItems(qa::meaningfulFields());
    m_newField->setCurrentIndex(-1);
    m_newField->lineEdit()->setPlaceholderText(tr("Field"));
    QPushButton* addField = newButton(tr("Add field"), "addField", "link");
    QPushButton* add = newButton(tr("Add"), "add", "link");
    QPushButton* remove = newButton(tr("Remove"), "remove", "link");
    add->setAccessibleName(tr("Add a row to %1").arg(title));
    remove->setAccessibleName(tr("Remove the row from %1").arg(title));
    setLayout(column(
        {row({newLabel(title, "strong"), Stretch(), m_newField, addField, add, remove}), m_table},
        {}, 3));
    connect(addField, &QPushButton::clicked, this, &EntryTable::addChosenField);
    connect(m_newField->lineEdit(), &QLineEdit::returnPressed, this, &EntryTable::addChosenField);
    connect(add, &QPushButton::clicked, this, [this] {
        addEntry({});
        m_table->setFocus();
        m_table->setCurrentCell(m_table->rowCount() - 1, 0);
    });
    connect(remove, &QPushButton::clicked, this,
            [this] { m_table->removeRow(m_table->currentRow()); });
}

int EntryTable::columnOf(const QString& field) {
    if (!m_fields.contains(field)) {
        m_fields << field;
        m_table->setColumnCount(static_cast<int>(m_fields.size()));
        m_table->setHorizontalHeaderLabels(m_fields);
    }
    return static_cast<int>(m_fields.indexOf(field));
}

void EntryTable::addEntry(const Variables& fields) {
    const int last = m_table->rowCount();
    m_table->insertRow(last);
    for (const auto& [field, value] : fields.asKeyValueRange()) {
        auto* item = new QTableWidgetItem(value);
        item->setData(cameEmptyRole, value.isEmpty());
        m_table->setItem(last, columnOf(field), item);
    }
}

void EntryTable::addChosenField() {
    const QString field = m_newField->currentText().trimmed();
    if (field.isEmpty()) {
        m_newField->showPopup();
        return;
    }
    const int place = columnOf(field);
    m_newField->setCurrentText({});
    m_table->scrollTo(m_table->model()->index(0, place));
}

void EntryTable::settle() {
    m_table->setCurrentCell(-1, -1);
}

QList<Variables> EntryTable::entries() const {
    QList<Variables> all;
    for (int line = 0; line < m_table->rowCount(); ++line) {
        Variables fields;
        for (int i = 0; i < m_fields.size(); ++i) {
            const QTableWidgetItem* item = m_table->item(line, i);
            if (item != nullptr &&
                (!item->text().isEmpty() || item->data(cameEmptyRole).toBool())) {
                fields.insert(m_fields[i], item->text());
            }
        }
        if (!fields.isEmpty()) {
            all << fields;
        }
    }
    return all;
}

} // namespace shakedown
