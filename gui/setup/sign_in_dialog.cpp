#include "setup/sign_in_dialog.h"

#include "environment/downloads.h"
#include "jobs/project.h"
#include "options/fields.h"
#include "widgets/notice.h"

#include <QFormLayout>
#include <QUrl>

namespace shakedown {

SignInDialog::SignInDialog(const QString& url, QWidget* parent) : QDialog(parent) {
    const QUrl server = QUrl(url).adjusted(QUrl::RemovePath);
    setWindowTitle(tr("Sign in"));
    setAttribute(Qt::WA_DeleteOnClose);
    QLineEdit* user = filled(new QLineEdit, "signInUser", {}, tr("None, for a token"));
    QLineEdit* secret =
        filled(new QLineEdit, "signInSecret", {}, tr("Empty forgets what is saved"));
    secret->setEchoMode(QLineEdit::Password);
    auto* form = new QFormLayout;
    form->addRow(tr("User name"), user);
    form->addRow(tr("Password or token"), secret);
    auto* problem = new Notice(Tone::Bad);
    QPushButton* cancel = newButton(tr("Cancel"), "cancelSignIn");
    QPushButton* save = newButton(tr("Save"), "saveSignIn", "primary");
    const QString warning =
        server.scheme() == "https" ? QString() : tr(" This server does not encrypt it on the way.");
    setLayout(
        column({newParagraph(tr("For downloads from %1").arg(server.toString()), "strong"), form,
                formHint(tr("It is kept unencrypted, in a file that only your account can read, "
                            "and is sent to this server alone.") +
                         warning),
                problem, row({Stretch(), cancel, save})},
               {18, 14, 18, 14}, 10));
    save->setDefault(true);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(save, &QPushButton::clicked, this, [this, url, user, secret, problem] {
        try {
            keepSignIn(dataHome(), url, user->text().trimmed(), secret->text());
            accept();
        } catch (const Error& error) {
            problem->say(error.diagnosis());
        }
    });
    resize(520, 0);
}

} // namespace shakedown
