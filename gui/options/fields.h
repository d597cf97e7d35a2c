// The parts that the pages of the options form share.
#pragma once

#include "model/command.h"
#include "widgets/parts.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>

namespace shakedown {

/// Throws the Error for a field that is wrong.
[[noreturn]] void refuse(const QString& summary);

/// `name` is the object name, and `hint` says what an empty field means.
QLineEdit* filled(QLineEdit* edit, const char* name, const QString& text, const QString& hint);

QCheckBox* ticked(QCheckBox* box, const char* name, bool checked);

QComboBox* buildTypeField(QComboBox* box, const QString& type);

/// Without the quotes that Explorer's "Copy as path" puts around it.
QString typedPath(QString text);

/// Empty for a count that is `unsaid`.
QString countText(int count, int unsaid = 0);

/// Throws an Error unless the field is empty or holds a whole number from 1 to `most`.
int countIn(const QLineEdit* edit, int most, int whenEmpty = 0);

/// Empty for 0.
QString numberText(double number);

/// Throws an Error unless `text` is empty or a number, which may have a percent sign.
double numberIn(const QString& text, double whenEmpty);

/// Throws an Error unless each word of `text` is NAME=VALUE.
Variables variablesIn(const QString& text);
QString pairsText(const Variables& variables);

/// Where commands run, and what is filled in.
QString commandHint();

QWidget* formPage(std::initializer_list<LayoutItem> items);
QLabel* formHint(const QString& text);

} // namespace shakedown
