#include "ci/step_form.h"

#include "model/text.h"
#include "widgets/code_style.h"

namespace shakedown {

StepForm::StepForm() {
    m_on->setObjectName("stepOn");
    m_why->setObjectName("stepWhy");
    m_hazards->setObjectName("stepHazards");
    m_hazards->setFont(codeFont());
    m_place->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_place->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_script->setObjectName("stepScript");
    styleAsCode(m_script, tr("The step's script"));
    m_script->setReadOnly(false);
    m_script->setUndoRedoEnabled(true);
    m_script->setTabChangesFocus(true);
    m_script->setMinimumHeight(50);
    QHBoxLayout* top = row({m_on, m_safer, m_leaveOut, m_reset, m_place}, {}, 10);
    top->setStretchFactor(m_place, 1);
    QVBoxLayout* content = column({top, m_why, m_hazards, m_script}, {14, 8, 14, 8}, 4);
    content->setStretchFactor(m_script, 1);
    setLayout(content);
    for (QPushButton* button : {m_safer, m_leaveOut, m_reset}) {
        button->hide();
    }

    connect(m_on, &QCheckBox::clicked, this, &StepForm::choose);
    connect(m_script, &QPlainTextEdit::textChanged, this, [this] { choose(m_on->isChecked()); });
    connect(m_leaveOut, &QPushButton::clicked, this, [this] { choose(false); });
    connect(m_safer, &QPushButton::clicked, this, [this] {
        m_on->setChecked(true);
        m_script->setPlainText(m_step.saferScript);
    });
    connect(m_reset, &QPushButton::clicked, this, [this] { emit resetWanted(m_step.name); });
}

void StepForm::choose(bool on) {
    const QString script = m_script->toPlainText();
    emit chosen({m_step.name, on ? StepAction::Run : StepAction::Skip,
                 script == m_step.usualScript ? std::nullopt : std::optional(script)});
}

void StepForm::showStep(const PlannedStep& step) {
    m_step = step;
    if (m_script->toPlainText() != step.script) { // Or the cursor would jump while the user types.
        const QSignalBlocker silence(m_script);
        m_script->setPlainText(step.script);
    }
    m_script->setPlaceholderText(
        step.uses.isEmpty() ? QString()
                            : tr("%1\n\nType a script to run in its place.").arg(step.uses));
    m_script->viewport()->update(); // Qt 6.4 does not repaint for a new placeholder.
    m_on->setChecked(step.action != StepAction::Skip);
    m_place->setText(step.place);
    showText(m_why, step.why);
    showText(m_hazards, clipped(step.hazards.mid(0, 3).join('\n'), 300));
    m_safer->setVisible(!step.saferScript.isEmpty() && step.script == step.usualScript);
    m_leaveOut->setVisible(step.action == StepAction::Skip && !step.chosen &&
                           !step.conditionFails && (step.needsEdit || step.runsTests));
    m_reset->setVisible(step.chosen);
}

} // namespace shakedown
