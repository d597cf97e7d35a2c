#include "model/requirement.h"

#include "model/text.h"

#include <QDir>

namespace shakedown {

QStringList knownNames(NeedKind kind) {
    const QMap<NeedKind, QStringList> names{
        {NeedKind::Compiler, {"c", "c++", "fortran", "gcc", "clang", "msvc"}},
        {NeedKind::Sdk, {"visual-studio", "windows-sdk", "cuda", "cudnn", "rocm", "rust"}},
        {NeedKind::Setting, {"developer-mode", "long-paths"}}};
    return names.value(kind);
}

QString RequirementCheck::detail() const {
    QString text = found.isEmpty() ? tr("not found") : found;
    if (!place.isEmpty()) {
        text += tr(" in %1").arg(QDir::toNativeSeparators(place));
    }
    return needed.isEmpty() ? text : tr("%1; needs %2").arg(text, needed);
}

} // namespace shakedown
