// Takes the password or token that a server wants for its downloads.
#pragma once

#include <QDialog>

namespace shakedown {

class SignInDialog : public QDialog {
    Q_OBJECT

public:
    /// Accepted once they are saved. It deletes itself.
    SignInDialog(const QString& url, QWidget* parent);
};

} // namespace shakedown
