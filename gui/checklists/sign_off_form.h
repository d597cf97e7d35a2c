// Shows what a sign-off would record, or why there can be none, and takes it.
#pragma once

#include "checklists/manual_form.h"
#include "widgets/notice.h"

namespace shakedown {

class SignOffForm : public QWidget {
    Q_OBJECT

public:
    explicit SignOffForm(RoundState& state);

signals:
    void closed();

private:
    void refresh();
    void sign();

    RoundState& m_state;
    Notice* m_obstacle = new Notice(Tone::Warn);
    QLabel* m_record = newParagraph();
    QLineEdit* m_person = newPersonField("signer");
    QLineEdit* m_remark = new QLineEdit;
    QPushButton* m_sign = newButton(tr("Sign off"), "sign", "primary");
};

} // namespace shakedown
