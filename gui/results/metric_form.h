// What was guessed about a chosen number, for the user to correct, and what its pattern captures.
#pragma once

#include "recipe/recipe.h"
#include "widgets/number_view.h"
#include "widgets/parts.h"

#include <QComboBox>
#include <QLineEdit>

namespace shakedown {

class MetricForm : public QWidget {
    Q_OBJECT

public:
    explicit MetricForm(NumberView& view);

    /// Hides until a number is chosen. Names start with `source`, and are none of `usedNames`.
    void startOver(const QString& source, const QStringList& usedNames);

signals:
    /// It has no command yet.
    void accepted(const RecipeBenchmark& benchmark);

private:
    void propose(TextRange number);
    void preview();
    [[nodiscard]] QString problemWith(const std::optional<TextRange>& captured) const;

    NumberView& m_view;
    QString m_source;
    QStringList m_usedNames;
    QLineEdit* m_name = new QLineEdit;
    QLineEdit* m_unit = new QLineEdit;
    QComboBox* m_better = new QComboBox;
    QLineEdit* m_pattern = new QLineEdit;
    QLabel* m_preview = newParagraph();
    QPushButton* m_add = newButton(tr("Add and measure"), "addMetric", "primary");
};

} // namespace shakedown
