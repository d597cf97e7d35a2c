#include "jobs/explain_file.h"

#include "jobs/examiner.h"
#include "model/error.h"
#include "model/platform.h"
#include "model/text.h"

namespace shakedown {
namespace {

[[noreturn]] void refuseFile(const QString& path, const QString& summary, const QString& remedy) {
    throw Error::input({.code = "unreadable-file",
                        .summary = summary.arg(QDir::toNativeSeparators(path)),
                        .remedy = remedy});
}

void requireReadable(const QString& path) {
    const QFileInfo info(path);
    if (!info.isFile() || !info.isReadable()) {
        refuseFile(path,
                   info.exists() && !info.isFile()
                       ? tr("%1 is a folder, a pipe or a device, and not a file.")
                       : tr("%1 does not exist, or cannot be read."),
                   tr("Check its path and permissions."));
    }
}

/// Finding nothing in such a file would be no news of the log inside it.
void requireText(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        return;
    }
    const QByteArray start = file.read(512);
    if (start.isEmpty()) {
        refuseFile(path, tr("%1 is empty."), tr("Check that it is the right file."));
    }
    if (start.count('\0') > 2 && !QStringConverter::encodingForData(start)) {
        refuseFile(path, tr("%1 is not text in UTF-8, or in UTF-16 with a byte-order mark."),
                   tr("Unpack an archive first. A program is explained as a binary."));
    }
}

} // namespace

Explanation explainLog(const QString& path, const Recipe& recipe, const Variables& environment,
                       const std::stop_token& stop) {
    requireReadable(path);
    requireText(path);
    Examiner examiner(allSignatures(recipe), {.environment = environment}, stop);
    LogScan scan(examiner.signatures(), false);
    scan.readFile(path, stop);
    Explanation explanation;
    for (const Sighting& sighting : scan.finish()) {
        explanation.causes.push_back(examiner.completed(sighting.cause));
    }
    const auto problems = std::ranges::count(explanation.causes, false, &Cause::advice);
    explanation.sentence =
        problems == 0
            ? tr("The log shows no failure that Shakedown knows. That does not make it a pass")
            : counted(problems, "The log shows 1 known failure", "The log shows %1 known failures");
    return explanation;
}

Explanation explainBinary(const QString& path, const QString& folder, const Variables& environment,
                          const std::stop_token& stop) {
    requireReadable(path);
    const QFileInfo file(path);
    const std::optional<Image> image = readImage(path);
    if (!image) {
        refuseFile(path, tr("%1 is not a Windows or Linux program or library."),
                   tr("For a script, name the program that it starts."));
    }
    if (!image->damage.isEmpty()) {
        refuseFile(path, tr("%1 cannot be loaded: ") + image->damage + ".",
                   tr("Build or download it again."));
    }
    if (onWindows && image->format == ImageFormat::Elf) {
        refuseFile(path, tr("%1 is for Linux."),
                   tr("Explain it there: Windows does not have its libraries."));
    }
    LibraryDoctor doctor(QStringList(file.absolutePath()) +
                             installationsAround(file.absoluteFilePath()),
                         environment, stop);
    const Command command{
        .program = file.absoluteFilePath(), .directory = folder, .environment = environment};
    Explanation explanation{.sentence =
                                tr("%1 can load all that it needs to start").arg(file.fileName()),
                            .libraries = treeOf(doctor.load(command))};
    if (const std::optional<Cause> cause = doctor.examine(command)) {
        explanation.causes.push_back(*cause);
        explanation.sentence = cause->advice
                                   ? explanation.sentence
                                   : tr("%1 cannot load all that it needs").arg(file.fileName());
    }
    return explanation;
}

} // namespace shakedown
