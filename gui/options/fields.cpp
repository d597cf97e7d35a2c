#include "options/fields.h"

#include "model/error.h"
#include "model/text.h"
#include "options/recipe_tables.h"
#include <QProcess>

namespace shakedown {

void refuse(const QString& summary) {
    throw Error::input({.code = "bad-options", .summary = summary});
}

QLineEdit* filled(QLineEdit* edit, const char* name, const QString& text, const QString& hint) {
    edit->setObjectName(name);
    edit->setText(text);
    edit->setPlaceholderText(hint);
    return edit;
}

QCheckBox* ticked(QCheckBox* box, const char* name, bool checked) {
    box->setObjectName(name);
    box->setChecked(checked);
    return box;
}

QComboBox* buildTypeField(QComboBox* box, const QString& type) {
    box->setObjectName("buildType");
    box->setEditable(true);
    box->addItems({"", "Debug", "Release", "RelWithDebInfo", "MinSizeRel"});
    box->setCurrentText(type);
    box->lineEdit()->setPlaceholderText(tr("The project's default; Release to compare"));
    return box;
}

QString typedPath(QString text) {
    return text.remove('"').trimmed();
}

QString countText(int count, int unsaid) {
    return count == unsaid ? QString() : QString::number(count);
}

int countIn(const QLineEdit* edit, int most, int whenEmpty) {
    const QString text = edit->text().trimmed();
    const int count = text.toInt();
    if (!text.isEmpty() && (count < 1 || count > most)) {
        refuse(tr("“%1” is not a whole number from 1 to %2.").arg(text, QString::number(most)));
    }
    return text.isEmpty() ? whenEmpty : count;
}

QString numberText(double number) {
    return number == 0 ? QString() : QString::number(number);
}

double numberIn(const QString& text, double whenEmpty) {
    bool isNumber = false;
    const double number = QString(text).remove('%').trimmed().toDouble(&isNumber);
    if (!text.trimmed().isEmpty() && (!isNumber || !qIsFinite(number))) {
        refuse(tr("“%1” is not a number such as 2.5.").arg(text));
    }
    return isNumber ? number : whenEmpty;
}

Variables variablesIn(const QString& text) {
    Variables variables;
    for (const QString& pair : QProcess::splitCommand(text)) {
        if (!pair.contains('=') || !isVariableName(pair.section('=', 0, 0))) {
            refuse(tr("“%1” is not NAME=VALUE. Put quotes around a value with spaces.").arg(pair));
        }
        variables.insert(pair.section('=', 0, 0), pair.section('=', 1));
    }
    return variables;
}

QString pairsText(const Variables& variables) {
    QStringList pairs;
    for (const auto& [name, value] : variables.asKeyValueRange()) {
        pairs << name + "=" + value;
    }
    return commandText(pairs);
}

QString commandHint() {
    return tr("Commands run in the source folder, without a shell. ${source}, "
              "${build}, ${python} and ${device.index} are filled in.");
}

QWidget* formPage(std::initializer_list<LayoutItem> items) {
    return holding(column(items, {0, 12, 0, 0}));
}

QLabel* formHint(const QString& text) {
    // A word joiner keeps a line from ending after the $. Copied into a command, it would spoil it.
    QLabel* hint = newParagraph(QString(text).replace("${", "$" + QString(QChar(0x2060)) + "{"), "",
                                Tone::Muted);
    if (hint->text() != text) {
        hint->setTextInteractionFlags(Qt::NoTextInteraction);
    }
    return hint;
}

} // namespace shakedown
