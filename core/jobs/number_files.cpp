#include "jobs/number_files.h"

#include "formats/numbers.h"
#include "model/error.h"
#include "model/platform.h"
#include "model/text.h"
#include "process/files.h"
#include "testing/closeness.h"

#include <QDir>
#include <QRegularExpression>

#include <map>

namespace shakedown {
namespace {

/// `done` is the part of the path that is settled, and `stars` what its stars stood for.
void addMatches(const QString& done, const QString& rest, const QStringList& stars,
                NumberFiles& files) {
    const qsizetype star = rest.indexOf('*');
    if (star < 0) {
        if (const QFileInfo info(done + rest); info.isFile()) {
            files.insert(stars.join('/'),
                         {info.filePath(), info.fileName(), info.size(), info.lastModified()});
        }
        return;
    }
    const qsizetype begin = rest.lastIndexOf('/', star) + 1;
    const QString glob = rest.mid(begin).section('/', 0, 0);
    const QRegularExpression name(QRegularExpression::anchoredPattern(
                                      QRegularExpression::escape(glob).replace("\\*", "(.*)")),
                                  onWindows ? QRegularExpression::CaseInsensitiveOption
                                            : QRegularExpression::NoPatternOption);
    for (const QFileInfo& entry : entriesOf(done + rest.left(begin))) {
        const QRegularExpressionMatch match = name.match(entry.fileName());
        if (match.hasMatch() && !entry.fileName().startsWith('.')) {
            addMatches(entry.filePath(), rest.mid(begin + glob.size()),
                       stars + match.capturedTexts().mid(1), files);
        }
    }
}

using Models = std::map<QString, NumberArray>;

Models modelsIn(const NumberFile& file) {
    requireReadableSize(file.size, file.title);
    Models models;
    for (NumberArray& array : parseNumbers(readFile(file.path), file.title)) {
        const QString name = array.name;
        models.emplace(name, std::move(array));
    }
    if (std::ssize(models) > mostModels) {
        throw Error::input(
            {.code = "bad-numbers",
             .summary =
                 tr("%1 holds over %2 models.").arg(file.title, QString::number(mostModels))});
    }
    return models;
}

AccuracyResult forModel(AccuracyResult result, const QString& model) {
    result.name += model.isEmpty() ? model : "/" + model;
    return result;
}

/// Calls `compare` for what both sides have, and reports the rest as failures.
template <typename Item, typename Compare>
void pairUp(const std::map<QString, Item>& outputs, const std::map<QString, Item>& references,
            const AccuracyResult& parent, const std::function<void(AccuracyResult)>& report,
            const Compare& compare) {
    for (const auto& [name, output] : outputs) {
        if (const auto reference = references.find(name); reference != references.end()) {
            compare(output, reference->second, forModel(parent, name));
        } else {
            report(withFault(forModel(parent, name), AccuracyFault::NoReference,
                             tr("The command wrote this model, and the reference lacks it.")));
        }
    }
    for (const auto& [name, reference] : references) {
        if (!outputs.contains(name)) {
            report(
                withFault(forModel(parent, name), AccuracyFault::Missing,
                          tr("The reference has this model, and the command did not write it.")));
        }
    }
}

AccuracyResult compareModel(const NumberArray& output, const NumberArray& reference,
                            const AccuracyResult& model) {
    const QString problem = output.problem.isEmpty() ? reference.problem : output.problem;
    return problem.isEmpty() ? compareNumbers(output, reference, model)
                             : withFault(model, AccuracyFault::Unreadable, problem);
}

} // namespace

NumberFiles filesMatching(const QString& pattern, const QString& folder) {
    const QString path =
        QDir::cleanPath(QDir(folder).filePath(QString(pattern).replace('\\', '/')));
    NumberFiles files;
    addMatches({}, path, {}, files);
    for (NumberFile& file : files) {
        const QString inside = relativeIfInside(folder, file.path);
        file.title = inside == file.path ? file.title : inside;
    }
    return files;
}

void compareFiles(const NumberFiles& outputs, const NumberFiles& references,
                  const AccuracyResult& check, const std::stop_token& stop,
                  const std::function<void(AccuracyResult)>& report) {
    const auto compareFile = [&](const NumberFile& output, const NumberFile& reference,
                                 const AccuracyResult& file) {
        throwIfCancelled(stop);
        Models written;
        Models wanted;
        try {
            written = modelsIn(output);
            wanted = modelsIn(reference);
        } catch (const Error& error) {
            report(withFault(file, AccuracyFault::Unreadable, error.what()));
            return;
        }
        pairUp(written, wanted, file, report,
               [&report](const auto&... sides) { report(compareModel(sides...)); });
    };
    pairUp(outputs.toStdMap(), references.toStdMap(), check, report, compareFile);
}

AccuracyResult withFault(AccuracyResult result, AccuracyFault fault, const QString& detail) {
    result.fault = fault;
    result.detail = detail;
    return result;
}

} // namespace shakedown
