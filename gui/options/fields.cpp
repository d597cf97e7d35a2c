#include "options/fields.h"

#include "model/error.h"
#include "model/text.h"

namespace shakedown {

QLineEdit* filled(QLineEdit* edit, const char* name, const QString& text, const QString& hint) {
    edit->setObjectName(name);
    edit->setText(text);
    edit->setPlaceholderText(hint);
    return edit;
}

QString countText(int count, int unsaid) {
    return count == unsaid ? QString() : QString::number(count);
}

int countIn(const QLineEdit* edit, int most, int whenEmpty) {
    const QString text = edit->text().trimmed();
    const int count = text.toInt();
    if (!text.isEmpty() && (count < 1 || count > most)) {
        throw Error::input(
            {.code = "bad-options",
             .summary =
                 tr("“%1” is not a whole number from 1 to %2.").arg(text, QString::number(most))});
    }
    return text.isEmpty() ? whenEmpty : count;
}

QWidget* formPage(std::initializer_list<LayoutItem> items) {
    return holding(column(items, {0, 12, 0, 0}));
}

QLabel* formHint(const QString& text) {
    return newParagraph(text, "", Tone::Muted);
}

} // namespace shakedown
