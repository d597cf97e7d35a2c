#include "environment/python_plan.h"

#include "model/error.h"
#include "model/text.h"
#include "model/version_range.h"

#include <QDir>
#include <QRegularExpression>
#include <QSet>

namespace shakedown {
namespace {

bool namesLocalFiles(const QString& line) {
    static const QRegularExpression local(
        R"(\A(?:(?:-e|--editable|-f|--find-links)[ =]*(?![ =]|[\w+]+://)|[./\\]|[A-Za-z]:[/\\]|)"
        R"([\w.-]+[/\\][^:]*\z|[^:]*\.(?:whl|zip|tar\.gz)\z)|\bfile:)");
    return line.contains(local);
}

/// Adds the lines of a requirements file or an environment.yml, and of the files that it includes.
/// Comments, blank lines and line ends do not change what is installed, so they are left out.
void addFile(PythonPlan& plan, const ProjectFiles& files, const QString& path,
             QSet<QString>& seen) {
    static const QRegularExpression comment(R"((?:^|\s)#.*)");
    static const QRegularExpression listMark(R"(\A-\s+["']?|["']\z)");
    static const QRegularExpression include(
        R"(\A(?:-r|-c|--requirement|--constraint)[ =]*(?:file:)?(?![ =]|\w+://)(.+))");
    if (seen.contains(path)) {
        return;
    }
    seen << path;
    if (!files(path)) {
        throw Error::blocked(
            {.code = "missing-file",
             .summary = tr("The Python environment needs %1, which this revision lacks.").arg(path),
             .remedy = tr("Correct the name under Set up, or in shakedown.json.")});
    }
    for (QString line : textOfFile(files, path).split('\n')) {
        const QString item = line.remove(comment).trimmed().remove(listMark);
        plan.content += item.isEmpty() ? item : line.trimmed() + '\n';
        if (const QRegularExpressionMatch other = include.match(item); other.hasMatch()) {
            addFile(plan, files, QDir::cleanPath(path + "/../" + other.captured(1)), seen);
        } else {
            // A conda channel may have a slash too.
            plan.installsLocalFiles |= namesLocalFiles(item) && !item.contains("/label/");
        }
    }
}

} // namespace

QString PythonPlan::title() const {
    QStringList sources = QStringList(setup.environmentFile) + setup.requirementFiles;
    sources.removeAll({});
    const QString kind = setup.kind == PythonKind::Conda ? tr("conda environment") : "venv";
    const QString packages =
        clipped(withoutCredentials((setup.condaPackages + setup.packages).join(", ")), 80);
    return kind + (sources.isEmpty() ? QString() : tr(" from %1").arg(sources.join(", "))) +
           (packages.isEmpty() ? QString() : tr(" with %1").arg(packages));
}

bool PythonPlan::mentions(const QString& package) const {
    return !package.isEmpty() &&
           content.contains(QRegularExpression(
               R"((?:^|[\s:"']))" + QRegularExpression::escape(package) + R"((?![\w.-]))",
               QRegularExpression::CaseInsensitiveOption));
}

QStringList pythonFilesOf(const ProjectFiles& files) {
    QStringList names{"environment.yml",      "environment.yaml",      "requirements.txt",
                      "requirements-dev.txt", "requirements-test.txt", "test-requirements.txt"};
    names.removeIf([&files](const QString& name) { return !files(name); });
    return names;
}

PythonSetup withUsualFiles(PythonSetup setup, const ProjectFiles& files) {
    if (!setup.environmentFile.isEmpty() ||
        !(setup.packages + setup.condaPackages + setup.requirementFiles).isEmpty()) {
        return setup;
    }
    const QStringList usual = pythonFilesOf(files);
    if (usual.value(0).startsWith("environment") && setup.kind != PythonKind::Venv) {
        setup.environmentFile = usual.first();
    } else {
        setup.requirementFiles = usual.filter(".txt");
    }
    return setup;
}

std::optional<PythonPlan> planPython(const std::optional<PythonSetup>& wanted,
                                     const ProjectFiles& files, const Variables& variables,
                                     bool needsPytest) {
    if (!wanted || wanted->kind == PythonKind::None) {
        return std::nullopt;
    }
    PythonPlan plan{withUsualFiles(*wanted, files)};
    PythonSetup& setup = plan.setup;
    const bool conda = setup.kind == PythonKind::Conda || !setup.environmentFile.isEmpty() ||
                       !(setup.condaPackages + setup.channels).isEmpty();
    setup.kind = conda ? PythonKind::Conda : PythonKind::Venv;
    QSet<QString> seen;
    for (const QString& path : QStringList(setup.environmentFile) + setup.requirementFiles) {
        if (!path.isEmpty()) {
            addFile(plan, files, path, seen);
        }
    }
    plan.content += (setup.packages + setup.condaPackages).join('\n') + '\n';
    plan.installsLocalFiles |= std::ranges::any_of(setup.packages, namesLocalFiles);
    if (needsPytest && !plan.mentions("pytest")) {
        (conda ? setup.condaPackages : setup.packages) << "pytest";
    }
    if (conda && (!setup.version.isEmpty() ||
                  (setup.environmentFile.isEmpty() && !plan.mentions("python")))) {
        setup.condaPackages.prepend("python" + VersionRange::parse(setup.version)->specifier());
    }
    if (conda && !(setup.packages + setup.requirementFiles).isEmpty() && !plan.mentions("pip")) {
        setup.condaPackages << "pip";
    }
    plan.content += QStringList{nameOf(setup.kind), setup.packages.join(' '),
                                setup.condaPackages.join(' '), setup.channels.join(' ')}
                        .join('\n');
    static const QRegularExpression steersInstalling("^(?:PIP|CONDA|MAMBA)_");
    for (const QString& name : variables.keys().filter(steersInstalling)) {
        plan.content += '\n' + name + '=' + variables[name];
    }
    return plan;
}

} // namespace shakedown
