#include "results/metric_form.h"

#include "model/text.h"
#include "options/fields.h"

#include <QLocale>
#include <QRegularExpression>

namespace shakedown {
namespace {

QLayout* labelled(const QString& title, QWidget* field) {
    field->setAccessibleName(title);
    QLabel* label = newLabel(title, "", Tone::Muted);
    label->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    return row({label, field}, {}, 6);
}

} // namespace

MetricForm::MetricForm(NumberView& view) : m_view(view) {
    m_better->setObjectName("metricBetter");
    m_better->setAccessibleName(tr("Which way is better"));
    m_better->addItems({tr("Lower is better"), tr("Higher is better")});
    m_unit->setFixedWidth(110);
    m_pattern->setFont(codeFont());
    m_preview->setObjectName("metricPreview");
    QHBoxLayout* last = row({m_preview, m_add});
    last->setStretch(0, 1);
    setLayout(
        column({row({labelled(tr("Name"), filled(m_name, "metricName", {}, {})),
                     labelled(tr("Unit"), filled(m_unit, "metricUnit", {}, tr("none"))), m_better}),
                labelled(tr("Pattern"), filled(m_pattern, "metricPattern", {}, {})), last},
               {}, 6));
    hide();

    connect(&view, &NumberView::numberChosen, this, &MetricForm::propose);
    for (const QLineEdit* field : {m_name, m_unit, m_pattern}) {
        connect(field, &QLineEdit::textEdited, this, &MetricForm::preview);
        connect(field, &QLineEdit::returnPressed, m_add, &QPushButton::click);
    }
    connect(m_add, &QPushButton::clicked, this, [this] {
        emit accepted({.name = m_name->text().trimmed(),
                       .pattern = m_pattern->text(),
                       .unit = m_unit->text().trimmed(),
                       .better = m_better->currentIndex() == 0 ? Better::Lower : Better::Higher});
    });
}

void MetricForm::startOver(const QString& source, const QStringList& usedNames) {
    m_source = source;
    m_usedNames = usedNames;
    hide();
}

void MetricForm::propose(TextRange number) {
    const Metric metric = metricAt(m_view.output(), number).value_or(Metric());
    const QString plain = metric.name.isEmpty() ? m_source : m_source + ": " + metric.name;
    QString name = plain;
    for (int use = 2; m_usedNames.contains(name); ++use) {
        name = plain + QString(" (%1)").arg(use);
    }
    m_name->setText(name);
    m_name->setCursorPosition(0);
    m_unit->setText(metric.unit);
    m_better->setCurrentIndex(metric.better == Better::Lower ? 0 : 1);
    m_pattern->setText(metric.pattern);
    m_pattern->setCursorPosition(0);
    preview();
    show();
    // The view has just lost the room that this form takes.
    QMetaObject::invokeMethod(&m_view, &NumberView::ensureCursorVisible, Qt::QueuedConnection);
}

QString MetricForm::problemWith(const std::optional<TextRange>& captured) const {
    if (m_pattern->text().isEmpty()) {
        return tr("Choose another number, or write a pattern that captures this one.");
    }
    if (const QRegularExpression pattern(m_pattern->text()); !pattern.isValid()) {
        return tr("The pattern is not a regular expression: %1.").arg(pattern.errorString());
    }
    if (!captured) {
        return tr("The pattern captures nothing here. Put the number in parentheses.");
    }
    const QString text = m_view.output().mid(captured->begin, captured->end - captured->begin);
    bool isNumber = false;
    const double value = QLocale(QLocale::English).toDouble(text, &isNumber);
    if (!isNumber) {
        return tr("“%1” is not a number with a decimal point.").arg(clipped(text, 40));
    }
    if (value <= 0) {
        return tr("It is %1, and only values above 0 can be compared.").arg(text);
    }
    const QString name = m_name->text().trimmed();
    return name.isEmpty() || m_usedNames.contains(name)
               ? tr("Give it a name that no other benchmark has.")
               : QString();
}

void MetricForm::preview() {
    const QString& output = m_view.output();
    const std::optional<TextRange> captured = capturedBy(m_pattern->text(), output);
    const QString problem = problemWith(captured);
    m_view.mark(captured);
    m_add->setEnabled(problem.isEmpty());
    setTone(m_preview, problem.isEmpty() ? Tone::Good : Tone::Bad);
    if (!problem.isEmpty() || !captured) {
        m_preview->setText("✕ " + problem);
        return;
    }
    const QString value = output.mid(captured->begin, captured->end - captured->begin);
    m_preview->setText(tr("✓ Captures %1 on line %2.")
                           .arg((value + " " + m_unit->text()).trimmed(),
                                QString::number(output.left(captured->begin).count('\n') + 1)));
}

} // namespace shakedown
