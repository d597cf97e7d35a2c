#include "checklists/sign_off_form.h"

#include "model/text.h"

namespace shakedown {
namespace {

QString recordText(const qa::Standing& standing) {
    const qa::Round& round = standing.round;
    QStringList lines{dotted({round.checklist.name, titleOf(round.release)})};
    for (const auto& [ref, commit] : round.release.refs.asKeyValueRange()) {
        lines << ref + " " + commit.left(7);
    }
    if (!standing.grid.packageVersions.isEmpty()) {
        lines << SignOffForm::tr("Installed: %1").arg(standing.grid.packageVersions.join(", "));
    }
    if (!round.request.channel.isEmpty()) {
        lines << SignOffForm::tr("Only the channel %1").arg(round.request.channel);
    }
    lines << QString();
    for (const qa::Machine& machine : standing.grid.machines) {
        lines << titleOf(machine);
    }
    lines.removeDuplicates();
    return clipped((lines << QString() << standing.grid.sentence + ".").join('\n'), 3000);
}

} // namespace

SignOffForm::SignOffForm(RoundState& state) : m_state(state) {
    m_obstacle->setObjectName("signOffObstacle");
    m_record->setObjectName("signOffRecord");
    m_remark->setObjectName("signOffRemark");
    m_remark->setAccessibleName(tr("Remark"));
    m_remark->setPlaceholderText(tr("A remark, if any"));
    QPushButton* back = newButton(tr("Back"), "leaveSignOff");
    setLayout(column({newLabel(tr("Sign off"), "title"), m_obstacle, m_record, m_person, m_remark,
                      row({m_sign, back, Stretch()}), Stretch()},
                     {14, 10, 14, 10}));
    connect(&state, &RoundState::changed, this, &SignOffForm::refresh);
    connect(back, &QPushButton::clicked, this, &SignOffForm::closed);
    setFocusProxy(m_remark);
    connect(m_remark, &QLineEdit::returnPressed, m_sign, &QPushButton::click);
    connect(m_person, &QLineEdit::returnPressed, m_sign, &QPushButton::click);
    connect(m_sign, &QPushButton::clicked, this, &SignOffForm::sign);
}

void SignOffForm::refresh() {
    const std::optional<Diagnosis> obstacle = qa::obstacleToSigning(m_state.standing());
    m_obstacle->say(obstacle.value_or(Diagnosis()));
    showText(m_record, obstacle ? QString() : recordText(m_state.standing()));
    m_person->setVisible(!obstacle);
    m_remark->setVisible(!obstacle);
    m_sign->setEnabled(!obstacle && !m_state.isRunning());
}

void SignOffForm::sign() {
    if (m_person->text().trimmed().isEmpty()) {
        m_person->setFocus();
    }
    m_state.record([evidence = m_state.standing().grid.evidence, person = m_person->text(),
                    remark = m_remark->text()](
                       const QString& round) { qa::signOff(round, evidence, person, remark, {}); },
                   [this] {
                       m_remark->clear();
                       emit closed();
                   });
}

} // namespace shakedown
