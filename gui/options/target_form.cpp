#include "options/target_form.h"

#include "hardware/devices.h"
#include "model/platform.h"
#include "options/fields.h"
#include "options/recipe_tables.h"
#include "widgets/questions.h"

#include <QDir>
#include <QProcess>
#include <QStandardItemModel>

namespace shakedown {
namespace {

void disableLast(QComboBox* box) {
    qobject_cast<QStandardItemModel*>(box->model())->item(box->count() - 1)->setEnabled(false);
}

} // namespace

TargetForm::TargetForm(const TargetChoice& choice, const std::vector<Target>& devices)
    : m_toolchain(new ToolchainPicker(choice.toolchain.value_or(""))), m_launcherHint(formHint({})),
      m_folders(new FormTable(tr("Library folders, searched first when programs run"),
                              "libraryFolders", {{tr("Folder")}})) {
    if (choice.device) {
        addDevice(*choice.device, devices);
    }
    m_rows->addRow(tr("Toolchain"), m_toolchain);
    m_rows->addRow(tr("Build type"), buildTypeField(m_buildType, choice.buildType.value_or("")));
    addCpuLevel(choice.cpu.value_or(CpuLevel::Project), devices);
    addSanitizers(choice.sanitizers.value_or(QList<Sanitizer>()));
    addLauncher(choice.launcher.value_or(Launcher()));
    for (const QString& folder : choice.libraryFolders.value_or(QStringList())) {
        m_folders->addRow({folder});
    }
    QPushButton* browse = newButton(tr("Choose a folder…"), "chooseLibraryFolder", "link");
    connect(browse, &QPushButton::clicked, this, [this] {
        askForFolder(this, tr("A folder of libraries"), [this](const QString& path) {
            m_folders->putRow({QDir::toNativeSeparators(path)});
        });
    });
    QVBoxLayout* content = column({m_rows, m_folders, row({browse, Stretch()})}, {0, 12, 0, 0});
    content->setStretchFactor(m_folders, 1);
    setLayout(content);
}

void TargetForm::addDevice(const QString& chosen, const std::vector<Target>& devices) {
    m_device = new QComboBox;
    m_device->setObjectName("device");
    for (const Target& device : devices) {
        m_device->addItem(device.id + " · " + titleOf(device), device.id);
    }
    if (m_device->findData(chosen) < 0) {
        const Target* first = pickTarget(devices, chosen);
        m_device->addItem(first != nullptr ? chosen + " · " + titleOf(*first)
                                           : tr("%1 (not found)").arg(chosen),
                          chosen);
    }
    m_device->setCurrentIndex(m_device->findData(chosen));
    m_rows->addRow(tr("Device"), m_device);
}

void TargetForm::addCpuLevel(CpuLevel chosen, const std::vector<Target>& devices) {
    const QStringList titles{
        tr("As the project chooses"),        tr("Generic: runs on any such CPU"),
        tr("Native: all that this CPU has"), tr("x86-64-v2: SSE4.2"),
        tr("x86-64-v3: AVX2 and FMA"),       tr("x86-64-v4: AVX-512")};
    const Target* cpu = pickTarget(devices, "cpu");
    m_cpu->setObjectName("cpuLevel");
    for (const QString& title : titles) {
        if (cpu == nullptr || reaches(cpu->architecture, static_cast<CpuLevel>(m_cpu->count()))) {
            m_cpu->addItem(title);
        } else {
            m_cpu->addItem(tr("%1, which this CPU lacks").arg(title));
            disableLast(m_cpu);
        }
    }
    m_cpu->setCurrentIndex(static_cast<int>(chosen));
    m_rows->addRow(tr("CPU level"), m_cpu);
}

void TargetForm::addSanitizers(const QList<Sanitizer>& chosen) {
    const QMap<Sanitizer, QString> titles{{Sanitizer::Address, tr("Address")},
                                          {Sanitizer::Undefined, tr("Undefined behaviour")},
                                          {Sanitizer::Thread, tr("Thread")}};
    QHBoxLayout* boxes = row({}, {}, 16);
    for (const auto& [sanitizer, title] : titles.asKeyValueRange()) {
        auto* box = new QCheckBox(title);
        box->setObjectName(nameOf(sanitizer));
        box->setChecked(chosen.contains(sanitizer));
        boxes->addWidget(box);
        m_sanitizers.insert(sanitizer, box);
    }
    boxes->addStretch();
    m_rows->addRow(tr("Sanitizers"), boxes);
}

void TargetForm::addLauncher(const Launcher& launcher) {
    m_launcher->setObjectName("launcher");
    m_launcher->setAccessibleName(tr("Launcher"));
    for (std::size_t at = 0; at < namesOf(LauncherKind{}).size(); ++at) {
        const auto kind = static_cast<LauncherKind>(at);
        m_launcher->addItem(titleOf(kind));
        if (kind == (onWindows ? LauncherKind::Wine : LauncherKind::Wsl)) {
            disableLast(m_launcher);
        }
    }
    m_launcher->setCurrentIndex(static_cast<int>(launcher.kind));
    m_image->setAccessibleName(tr("Image or distribution"));
    m_arguments->setAccessibleName(tr("Arguments of the launcher"));
    m_rows->addRow(tr("Launcher"), row({m_launcher, filled(m_image, "image", launcher.image, {}),
                                        filled(m_arguments, "launcherArguments",
                                               commandText(launcher.arguments), {})}));
    m_rows->addRow(QString(), m_launcherHint);
    connect(m_launcher, &QComboBox::currentIndexChanged, this, &TargetForm::showLauncherFields);
    showLauncherFields();
}

void TargetForm::showLauncherFields() {
    const Launcher chosen{static_cast<LauncherKind>(m_launcher->currentIndex())};
    m_image->setVisible(chosen.isolates());
    m_image->setPlaceholderText(chosen.isContainer() ? tr("Image, such as debian:12")
                                                     : tr("Distribution"));
    m_arguments->setVisible(chosen.kind != LauncherKind::None);
    m_arguments->setPlaceholderText(chosen.kind == LauncherKind::Prefix
                                        ? tr("Such as: valgrind --error-exitcode=1")
                                        : tr("More arguments"));
    QString hint = tr("Tests, smoke commands and benchmarks are started through it.");
    if (chosen.kind == LauncherKind::Wine) {
        hint = tr("Runs the Windows programs that the toolchain MinGW builds.");
    } else if (chosen.isolates()) {
        hint += tr(" So is a build command, but not CMake.");
    }
    m_launcherHint->setText(hint);
}

Launcher TargetForm::launcher() const {
    Launcher chosen{static_cast<LauncherKind>(m_launcher->currentIndex())};
    chosen.image = chosen.isolates() ? m_image->text().trimmed() : QString();
    if (chosen.kind != LauncherKind::None) {
        chosen.arguments = QProcess::splitCommand(m_arguments->text());
    }
    if (chosen.isContainer() && chosen.image.isEmpty()) {
        refuse(tr("Name the container's image beside the launcher."));
    }
    if (chosen.kind == LauncherKind::Prefix && chosen.arguments.isEmpty()) {
        refuse(tr("Type the prefix beside the launcher, starting with its program."));
    }
    return chosen;
}

TargetChoice TargetForm::choice() const {
    QList<Sanitizer> sanitizers = m_sanitizers.keys();
    sanitizers.removeIf([this](Sanitizer one) { return !m_sanitizers[one]->isChecked(); });
    if (sanitizers.contains(Sanitizer::Address) && sanitizers.contains(Sanitizer::Thread)) {
        refuse(tr("The address and thread sanitizers cannot go together. Make a target for each."));
    }
    QStringList folders;
    for (const QStringList& cells : m_folders->rows()) {
        folders << typedPath(cells.first());
    }
    return {m_device != nullptr ? std::optional(m_device->currentData().toString()) : std::nullopt,
            m_toolchain->toolchain(),
            m_buildType->currentText().trimmed(),
            static_cast<CpuLevel>(m_cpu->currentIndex()),
            sanitizers,
            folders,
            launcher()};
}

} // namespace shakedown
