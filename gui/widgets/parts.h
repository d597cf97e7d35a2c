// Labels, buttons and layouts in the window's style. Text given to them is never read as markup.
#pragma once

#include "theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QSplitter>

namespace shakedown {

/// `role` picks a look from resources/style/window.qss.
QLabel* newLabel(const QString& text = {}, const char* role = "", Tone tone = Tone::Plain);

/// A label that wraps, can be copied from, and never widens its window.
QLabel* newParagraph(const QString& text = {}, const char* role = "", Tone tone = Tone::Plain);

/// `name` is the object name, by which tests find it.
QPushButton* newButton(const QString& text, const char* name, const char* role = "");

QFrame* newFrame(const char* role);

/// Remembers where the user leaves it, under `name`.
QSplitter* newSplitter(const QString& name, QWidget* left, QWidget* right, int leftPercent);

void setTone(QWidget* widget, Tone tone);

/// Sets the text, and hides the label if there is none.
void showText(QLabel* label, const QString& text);

/// `text` for a button or menu, which would otherwise take `&` as a shortcut.
QString withoutShortcuts(QString text);

/// In a layout's list, the space that takes up the slack.
struct Stretch {};

using LayoutItem = std::variant<QWidget*, QLayout*, Stretch>;

QHBoxLayout* row(std::initializer_list<LayoutItem> items, QMargins margins = {}, int spacing = 8);
QVBoxLayout* column(std::initializer_list<LayoutItem> items, QMargins margins = {},
                    int spacing = 8);

QWidget* holding(QLayout* layout);

/// Fills its space with `content`, and scrolls when that needs more.
QWidget* scrolling(QWidget* content, const QString& accessibleName);

/// Removes and deletes the layout's widgets.
void clearLayout(QLayout* layout);

} // namespace shakedown
