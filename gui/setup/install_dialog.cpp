#include "setup/install_dialog.h"

#include "environment/installs.h"
#include "jobs/setup_job.h"

#include <QClipboard>
#include <QFileInfo>
#include <QGuiApplication>

namespace shakedown {
namespace {

QString wayOf(const Install& install) {
    return install.folder.isEmpty()
               ? QObject::tr("With %1, which changes this machine").arg(nameOf(install.installer))
               : QObject::tr("From conda-forge, into a folder of Shakedown's own");
}

} // namespace

InstallDialog::InstallDialog(std::vector<RequirementCheck> gaps, QWidget* parent)
    : QDialog(parent), m_gaps(std::move(gaps)) {
    setWindowTitle(tr("Install"));
    setAttribute(Qt::WA_DeleteOnClose);
    QVBoxLayout* rows = column({}, {}, 14);
    for (const RequirementCheck& gap : m_gaps) {
        rows->addLayout(rowFor(gap));
    }
    rows->addStretch();
    QPushButton* copy = newButton(tr("Copy commands"), "copyCommands");
    setLayout(column({scrolling(holding(rows), tr("Commands")), m_log, m_problem,
                      row({copy, m_status, Stretch(), m_cancel, m_agree})},
                     {18, 14, 18, 14}, 10));
    m_log->hide();
    m_cancel->setDefault(true);
    connect(copy, &QPushButton::clicked, this, [this] {
        QStringList lines;
        std::ranges::transform(chosen(), std::back_inserter(lines), commandsText);
        QGuiApplication::clipboard()->setText(lines.join('\n'));
    });
    connect(m_cancel, &QPushButton::clicked, this, &InstallDialog::reject);
    connect(m_agree, &QPushButton::clicked, this, &InstallDialog::install);
    resize(760, m_gaps.size() > 2 ? 560 : 400);
}

QLayout* InstallDialog::rowFor(const RequirementCheck& gap) {
    auto* ways = m_ways.emplace_back(new QComboBox);
    ways->setObjectName("installer " + gap.name);
    ways->setAccessibleName(tr("How to install %1").arg(gap.name));
    for (const Install& one : gap.installs) {
        ways->addItem(wayOf(one));
    }
    QLabel* commands = newParagraph(commandsText(gap.installs.first()));
    commands->setObjectName("commands " + gap.name);
    commands->setFont(codeFont());
    connect(ways, &QComboBox::currentIndexChanged, commands,
            [commands, installs = gap.installs](int way) {
                commands->setText(commandsText(installs[way]));
            });
    QFrame* box = newFrame("box");
    box->setLayout(column({commands}, {10, 8, 10, 8}));
    return column(
        {row({newLabel((gap.name + " " + gap.needed).trimmed(), "strong"), Stretch(), ways}), box},
        {}, 4);
}

QList<Install> InstallDialog::chosen() const {
    QList<Install> all;
    for (qsizetype i = 0; i < m_ways.size(); ++i) {
        if (const Install& one = m_gaps[i].installs[m_ways[i]->currentIndex()];
            !all.contains(one)) {
            all << one;
        }
    }
    return all;
}

void InstallDialog::showRunning(bool running) {
    m_agree->setEnabled(!running);
    m_cancel->setEnabled(!running ||
                         std::ranges::none_of(chosen(), &QString::isEmpty, &Install::folder));
    for (QComboBox* ways : std::as_const(m_ways)) {
        ways->setEnabled(!running);
    }
    m_status->clear();
}

void InstallDialog::install() {
    showRunning(true);
    m_problem->hide();
    m_log->show();
    const auto showLog = [this](bool growing) {
        const QFileInfo log(installLog());
        m_log->showLog(log.path(), {log.fileName()}, growing);
    };
    m_installing.start(
        [installs = chosen()](const std::stop_token& stop, const ProgressSink& progress) {
            performInstalls(installs, stop, progress);
            return installs.size();
        },
        [this](qsizetype /*count*/) { accept(); },
        [this, showLog](const Diagnosis& why) {
            showRunning(false);
            showLog(false);
            m_problem->say({.summary = why.summary, .remedy = why.remedy});
        },
        [this, showLog](const Progress& now) {
            m_status->setText(progressText(now));
            showLog(true);
        });
}

void InstallDialog::reject() {
    if (m_cancel->isEnabled()) {
        m_installing.cancel();
        QDialog::reject();
    }
}

} // namespace shakedown
