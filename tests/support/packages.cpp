#include "support/packages.h"

#include "jobs/project.h"
#include "process/files.h"
#include "store/store.h"

#include <QCryptographicHash>
#include <QUuid>

namespace shakedown {
namespace {

void makeExecutable(const QString& path) {
    QFile::setPermissions(path, QFile::permissions(path) | QFile::ExeOwner);
}

} // namespace

QString logOfStage(const Run& run, const char* stage) {
    return readFile(runFolder(dataHome(), run.id) + "/" + stage + ".log");
}

QString codeOfError(const Run& run) {
    return run.error.value_or(Diagnosis()).code;
}

QString newFolder() {
    QString folder = dataHome() + "/made/" + QUuid::createUuid().toString(QUuid::Id128).left(8);
    makeFolder(folder);
    return folder;
}

void writeTool(const QString& path, const QString& output) {
    writeFile(path, "#!/bin/sh\necho '" + output.toUtf8() + "'\n");
    makeExecutable(path);
}

Files answerSources(int answer) {
    Files files = project("add_library(answer SHARED answer.c)\n"
                          "set_target_properties(answer PROPERTIES SOVERSION 1)\n"
                          "install(TARGETS answer)\ninstall(FILES answer.h DESTINATION include)\n"
                          "file(WRITE ${CMAKE_BINARY_DIR}/flags \"${CMAKE_C_FLAGS} ${COLOUR}\")\n"
                          "install(FILES ${CMAKE_BINARY_DIR}/flags DESTINATION share)",
                          "C");
    files.insert({{"answer.h", "int answer(void);\n"},
                  {"answer.c", QString("int answer(void) { return %1; }\n").arg(answer)}});
    return files;
}

QString installAnswer(const QString& root, int answer) {
    const Files sources = answerSources(answer);
    writeFile(root + "/include/answer.h", sources["answer.h"].toUtf8());
    writeFile(root + "/lib/answer.c", sources["answer.c"].toUtf8());
    outputOf(
        root + "/lib", "cc",
        {"-shared", "-fPIC", "answer.c", "-Wl,-soname,libanswer.so.1", "-o", "libanswer.so.1"});
    outputOf(root + "/lib", "ln", {"-sf", "libanswer.so.1", "libanswer.so"});
    removePath(root + "/lib/answer.c");
    return root;
}

QByteArray archiveOfFolder(const QString& folder) {
    const QFileInfo info(folder);
    outputOf(info.path(), "tar", {"czf", folder + ".tar.gz", info.fileName()});
    return readFile(folder + ".tar.gz");
}

Files askingProject(const Json& recipe) {
    Files files = project("find_library(ANSWER answer REQUIRED)\n"
                          "find_path(ANSWER_H answer.h REQUIRED)\n"
                          "add_executable(ask ask.c)\n"
                          "target_include_directories(ask PRIVATE ${ANSWER_H})\n"
                          "target_link_libraries(ask ${ANSWER} ${ALSO})\n"
                          "add_test(NAME ask COMMAND ask)",
                          "C");
    files.insert(
        {{"ask.c", "#include <answer.h>\n#include <stdio.h>\n"
                   "int main(void) { printf(\"%d\\n\", answer()); return answer() != 42; }\n"},
         {"shakedown.json", jsonText(recipe)}});
    return files;
}

void CondaChannel::add(const QString& name, const QString& version, const Files& files) {
    const QString tree = newFolder();
    Json index{{"name", name},      {"version", version},       {"build", "0"},
               {"build_number", 0}, {"depends", Json::array()}, {"noarch", "generic"},
               {"subdir", "noarch"}};
    for (const auto& [path, content] : files.asKeyValueRange()) {
        writeFile(tree + "/" + path, content.toUtf8());
        if (path.startsWith("bin/")) {
            makeExecutable(tree + "/" + path);
        }
    }
    writeFile(tree + "/info/index.json", jsonText(index));
    writeFile(tree + "/info/files", files.keys().join('\n').toUtf8());
    const QString file = name + "-" + version + "-0.tar.bz2";
    const QString folder = m_folder + "/conda-forge/noarch";
    makeFolder(folder);
    outputOf(tree, "tar", QStringList{"cjf", folder + "/" + file, "info"} + files.keys());
    const QByteArray bytes = readFile(folder + "/" + file);
    index["size"] = bytes.size();
    index["sha256"] = QString(QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex());
    m_packages[file.toStdString()] = index;
    writeFile(folder + "/repodata.json", jsonText({{"packages", m_packages}}));
}

QString wheelWriter() {
    return R"(import zipfile
def pack(folder, name, version, files, needs=()):
    info = f"{name}-{version}.dist-info/"
    files = dict(files)
    files[info + "METADATA"] = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n" + "".join(
        f"Requires-Dist: {need}\n" for need in needs)
    files[info + "WHEEL"] = "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    files[info + "RECORD"] = "".join(f"{path},,\n" for path in [*files, info + "RECORD"])
    wheel = f"{name}-{version}-py3-none-any.whl"
    with zipfile.ZipFile(f"{folder}/{wheel}", "w") as archive:
        for path, text in files.items():
            archive.writestr(path, text)
    return wheel
)";
}

WheelIndex::WheelIndex() {
    add("pytest", "7.0", {{"system.pth", "/usr/lib/python3/dist-packages\n"}});
}

void WheelIndex::add(const QString& name, const QString& version, const Files& files) const {
    outputOf(
        m_folder, "python3",
        {"-c",
         wheelWriter() + "import json, sys\npack('.', *sys.argv[1:3], json.loads(sys.argv[3]))",
         name, version, jsonText(files)});
}

} // namespace shakedown
