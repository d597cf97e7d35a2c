#include "model/log_line.h"

#include <QRegularExpression>

namespace shakedown {

QString plainText(const QByteArray& bytes) {
    static const QRegularExpression terminalCode("\x1b\\[[0-9;?]*[A-Za-z]");
    QString text = QString::fromUtf8(bytes);
    return bytes.contains('\x1b') ? text.remove(terminalCode) : text;
}

} // namespace shakedown
