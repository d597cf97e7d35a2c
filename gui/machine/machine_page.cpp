#include "machine/machine_page.h"

#include "jobs/project.h"
#include "model/text.h"
#include "widgets/styled_text.h"

#include <QClipboard>
#include <QGuiApplication>

namespace shakedown {
namespace {

QFrame* machineCard(const QString& title, const QString& summary) {
    QFrame* frame = newFrame("box");
    QLabel* subtitle = newParagraph({}, "", Tone::Muted);
    frame->setLayout(column({newParagraph(title, "strong"), subtitle}, {12, 8, 12, 8}, 2));
    showText(subtitle, summary);
    return frame;
}

} // namespace

MachinePage::MachinePage(DeviceList& devices, QPushButton* back) : m_devices(devices) {
    QPushButton* copy = newButton(tr("Copy summary"), "copySummary");
    QPushButton* look = newButton(tr("Look again"), "lookAgain");
    copy->setToolTip(tr("Devices, drivers, checks and compilers, as text for a bug report"));
    m_status->setObjectName("machineStatus");
    QFrame* bar = newFrame("bar");
    QHBoxLayout* line = row({newLabel(tr("This machine"), "title"), m_status, Stretch(), look, copy,
                             m_stop, m_checkAll},
                            {16, 12, 16, 12}, 10);
    if (back != nullptr) {
        line->insertWidget(0, back);
    }
    bar->setLayout(line);
    QFrame* band = newFrame("band");
    band->setLayout(column({m_cards, Stretch()}, {14, 12, 14, 12}));
    QWidget* scroll = scrolling(band, tr("Devices"));
    QVBoxLayout* content =
        column({bar, m_problem, newSplitter("machine", scroll, m_details, 44)}, {}, 0);
    content->setStretch(2, 1);
    setLayout(content);

    connect(&devices, &DeviceList::changed, this, &MachinePage::reload);
    connect(look, &QPushButton::clicked, &devices, &DeviceList::lookAgain);
    connect(copy, &QPushButton::clicked, this, [this] {
        QGuiApplication::clipboard()->setText(machineText(m_loaded.machine));
        m_status->setText(tr("The summary is on the clipboard."));
    });
    connect(m_checkAll, &QPushButton::clicked, this, [this] {
        QStringList all;
        for (const MachineReport::Device& device : m_devices.machine().devices) {
            all += device.targets;
        }
        check(all);
    });
    connect(m_stop, &QPushButton::clicked, this, [this] { check({}); });
    connect(m_details, &DeviceDetails::checkChosen, this, [this] { check({m_selected}); });
    connect(m_details, &DeviceDetails::runChosen, this, &MachinePage::runChosen);
    showButtons();
}

void MachinePage::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    reload();
}

void MachinePage::setRunUnderWay(bool underWay) {
    m_runUnderWay = underWay;
    check({});
}

void MachinePage::showButtons() {
    m_checkAll->setEnabled(!m_checking && !m_runUnderWay);
    m_details->allowChecks(m_checkAll->isEnabled());
    m_stop->setVisible(m_checking);
}

void MachinePage::check(QStringList devices) {
    m_checking = !devices.isEmpty() && !m_runUnderWay;
    showButtons();
    if (!m_checking) {
        m_check.cancel();
        m_status->setText(m_runUnderWay ? tr("Checks wait until the run is over.") : QString());
        reload();
        return;
    }
    const QString next = devices.takeFirst();
    m_problem->hide();
    m_status->setText(tr("Checking %1…").arg(next));
    m_check.start(
        [next](const std::stop_token& stop, auto&&) { return checkDeviceNow(next, stop); },
        [this, devices](const std::pair<Target, std::vector<SmokeCheck>>& result) {
            m_selected = result.first.id;
            reload();
            check(devices);
        },
        [this](const Diagnosis& failure) {
            check({});
            m_problem->say(failure);
        });
}

void MachinePage::reload() {
    if (!isVisible()) {
        return;
    }
    m_loading.start(
        [machine = m_devices.machine()](const std::stop_token& stop, auto&&) {
            Loaded loaded{machine};
            completeReport(loaded.machine, stop);
            Store store(dataHome());
            for (const Target& target : machine.targets) {
                loaded.records.insert(target.id, store.checksOf(target));
            }
            return loaded;
        },
        [this](const Loaded& loaded) {
            m_loaded = loaded;
            showCards();
        },
        [this](const Diagnosis& failure) {
            m_loaded = {m_devices.machine()};
            showCards();
            m_problem->say(failure);
        });
}

QFrame* MachinePage::cardOf(const MachineReport::Device& device) {
    QFrame* frame = machineCard(device.title, device.summary);
    for (const QString& id : device.targets) {
        const Target& target = *pickTarget(m_loaded.machine.targets, id);
        const std::vector<SmokeCheck> checks = m_loaded.machine.checks.value(id);
        const Mark mark = checks.empty() ? Mark{"○", Tone::Muted} : markOf(checks.back().status);
        const QString result = checks.empty() ? tr("not checked") : checksSummary(checks);
        auto* button = new SpanButton(qUtf8Printable("device " + id), "page");
        button->setSpans({{mark.glyph, mark.tone, Span::Style::Bold},
                          {titleOf(target.api)},
                          {id, Tone::Muted, Span::Style::Italic},
                          {result, Tone::Muted}});
        button->setAccessibleName(titleOf(target) + ", " + result);
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        button->setCheckable(true);
        connect(button, &QPushButton::clicked, this, [this, id] {
            m_selected = id;
            showSelected();
        });
        frame->layout()->addWidget(button);
    }
    return frame;
}

void MachinePage::showCards() {
    const MachineReport& machine = m_loaded.machine;
    const bool onCard =
        focusWidget() != nullptr && focusWidget()->objectName() == "device " + m_selected;
    clearLayout(m_cards);
    for (const MachineReport::Device& device : machine.devices) {
        m_cards->addWidget(cardOf(device));
    }
    for (const Api api : m_devices.pending()) {
        m_cards->addWidget(machineCard(tr("%1: looking…").arg(titleOf(api)), {}));
    }
    for (const auto& [api, why] : machine.problems.asKeyValueRange()) {
        const bool some = pickTarget(machine.targets, nameOf(api)) != nullptr;
        QFrame* frame = machineCard(
            (some ? tr("▲ %1 lacks a device") : tr("– %1 is not usable")).arg(titleOf(api)),
            (why.summary + '\n' + why.remedy).trimmed());
        frame->setObjectName(QString("unusable ") + nameOf(api));
        // Most machines simply have no such hardware.
        const bool usual = !some && (why.code == "no-driver" || why.code == "no-device");
        setTone(frame, usual ? Tone::Plain : Tone::Warn);
        m_cards->addWidget(frame);
    }
    QStringList compilers;
    for (const Fact& toolchain : machine.toolchains) {
        compilers << toolchain.value;
    }
    m_cards->addWidget(machineCard(tr("Toolchains"), compilers.isEmpty() ? tr("None was found.")
                                                                         : compilers.join('\n')));
    showSelected();
    if (const auto buttons = findChildren<SpanButton*>("device " + m_selected); onCard) {
        buttons.last()->setFocus(); // An earlier one waits to be deleted.
    }
}

void MachinePage::showSelected() {
    const std::vector<Target>& targets = m_loaded.machine.targets;
    const Target* target = pickTarget(targets, m_selected);
    target = target != nullptr ? target : pickTarget(targets, "cpu");
    m_details->setVisible(target != nullptr);
    if (target == nullptr) {
        return;
    }
    m_selected = target->id;
    for (QPushButton* button : findChildren<SpanButton*>()) {
        button->setChecked(button->objectName() == "device " + m_selected);
    }
    m_details->showDevice(*target, m_loaded.records.value(m_selected));
}

} // namespace shakedown
