#include "checklists/nightly_dialog.h"

#include "jobs/checklist/slurm_cells.h"
#include "model/text.h"
#include "options/fields.h"
#include "widgets/questions.h"

#include <QDesktopServices>
#include <QDir>
#include <QFormLayout>
#include <QUrl>

namespace shakedown {
namespace {

QString nightlyScopeText(const qa::RoundRequest& request) {
    return dotted(
        {request.file, request.ref.isEmpty() ? tr("as it is on disk then") : request.ref,
         request.channel.isEmpty() ? QString() : tr("only the channel %1").arg(request.channel)});
}

QString nightlyIndexOf(const qa::Nightly& nightly) {
    return qa::dashboardFolderOf(nightly) + "/index.html";
}

} // namespace

NightlyDialog::NightlyDialog(const qa::RoundRequest& request, QWidget* parent)
    : QDialog(parent), m_request(request) {
    setWindowTitle(tr("Run each night"));
    m_state->setObjectName("nightlyState");
    m_facts->setObjectName("nightlyFacts");
    m_warning->setObjectName("nightlyWarning");
    m_error->setObjectName("nightlyError");
    m_form = holding(newForm());
    QPushButton* closer = newButton(tr("Close"), "closeNightly");
    setLayout(column({m_state, m_facts, m_warning, m_form,
                      formHint(tr("The system's scheduler runs the checklist's commands as you, "
                                  "also while Shakedown is closed. The verdict comes as a desktop "
                                  "notification and on the dashboard.")),
                      m_error, Stretch(), row({m_open, Stretch(), closer, m_remove, m_schedule})},
                     {18, 14, 18, 14}, 10));
    m_schedule->setDefault(true);
    connect(closer, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_schedule, &QPushButton::clicked, this, &NightlyDialog::schedule);
    connect(m_open, &QPushButton::clicked, this, &NightlyDialog::openDashboard);
    connect(m_remove, &QPushButton::clicked, this, [this] {
        perform([request = m_request](const std::stop_token& stop) {
            qa::unschedule(request, stop);
            return Scheduled();
        });
    });
    m_state->setText(tr("Asking the scheduler…"));
    perform(std::bind_front(qa::nightlyOf, request));
    resize(640, 500);
}

QLayout* NightlyDialog::newForm() {
    filled(m_time, "nightlyTime", qa::Nightly().time.toString("HH:mm"), tr("02:00"));
    m_time->setMaximumWidth(80);
    m_time->setAccessibleName(tr("Time"));
    m_place->setObjectName("nightlyPlace");
    m_place->addItems({tr("On this machine"), tr("On Slurm")});
    ticked(m_fetches, "nightlyFetches",
           m_request.ref.startsWith("origin/") || !QDir::isAbsolutePath(m_request.project));
    filled(m_folder, "nightlyFolder", {}, tr("In Shakedown's data folder"));
    m_folder->setAccessibleName(tr("Dashboard"));
    QPushButton* choose = newButton(tr("Choose…"), "chooseDashboard");
    connect(choose, &QPushButton::clicked, this, &NightlyDialog::chooseFolder);
    auto* form = new QFormLayout;
    form->setContentsMargins({});
    form->addRow(tr("Checklist"), newParagraph(nightlyScopeText(m_request)));
    form->addRow(tr("Time"),
                 row({m_time, newLabel(tr("local, 24-hour"), "", Tone::Muted), Stretch()}));
    form->addRow(tr("Where"), m_place);
    form->setRowVisible(m_place, qa::hasSlurm());
    form->addRow(QString(), m_fetches);
    form->addRow(QString(), newLabel(tr("Fetching moves origin/main, but not your own main."), "",
                                     Tone::Muted));
    form->addRow(tr("Dashboard"), row({m_folder, choose}));
    if (const QStringList lost = qa::variablesLostAtNight(); !lost.isEmpty()) {
        form->addRow(
            newParagraph(tr("A night runs without %1. Put that in pip's or conda's own settings.")
                             .arg(lost.join(", ")),
                         "", Tone::Warn));
    }
    return form;
}

void NightlyDialog::perform(const std::function<Scheduled(const std::stop_token&)>& work) {
    m_error->hide();
    setBusy(true);
    m_task.start([work](const std::stop_token& stop, const auto&) { return work(stop); },
                 std::bind_front(&NightlyDialog::present, this),
                 [this](const Diagnosis& error) {
                     setBusy(false);
                     if (!m_scheduled) {
                         m_state->setText(tr("Not scheduled"));
                     }
                     m_error->sayIn(Tone::Bad, error);
                 });
}

void NightlyDialog::present(const Scheduled& scheduled) {
    m_scheduled = scheduled;
    setBusy(false);
    m_warning->hide();
    if (!scheduled) {
        m_state->setText(tr("Not scheduled"));
        showText(m_facts, {});
        return;
    }
    const qa::Nightly& nightly = scheduled->nightly;
    const QString time = nightly.time.toString("HH:mm");
    m_state->setText((scheduled->problem.isEmpty()
                          ? tr("%1 runs it each night at %2")
                          : tr("Scheduled with %1 for %2, but not running"))
                         .arg(scheduled->scheduler, time));
    showText(m_facts,
             dotted({nightlyScopeText(nightly.request), nightly.onSlurm ? tr("on Slurm") : ""}) +
                 '\n' + tr("Log: %1").arg(QDir::toNativeSeparators(scheduled->log)));
    if (!scheduled->problem.isEmpty()) {
        m_warning->sayIn(Tone::Bad, {.summary = scheduled->problem});
    } else if (!scheduled->caveat.isEmpty()) {
        m_warning->sayIn(Tone::Warn, {.summary = scheduled->caveat});
    }
    m_time->setText(time);
    m_place->setCurrentIndex(nightly.onSlurm && qa::hasSlurm() ? 1 : 0);
    m_fetches->setChecked(nightly.fetches);
    m_folder->setText(QDir::toNativeSeparators(nightly.dashboard));
}

void NightlyDialog::setBusy(bool busy) {
    m_form->setEnabled(!busy);
    m_schedule->setEnabled(!busy);
    m_remove->setEnabled(!busy && m_scheduled);
    m_open->setEnabled(!busy && m_scheduled);
}

void NightlyDialog::schedule() {
    const qa::Nightly nightly{.request = m_request,
                              .time = QTime::fromString(m_time->text().trimmed(), "H:mm"),
                              .onSlurm = m_place->currentIndex() == 1,
                              .fetches = m_fetches->isChecked(),
                              .dashboard = QDir::fromNativeSeparators(m_folder->text().trimmed())};
    perform(std::bind_front(qa::schedule, nightly));
}

void NightlyDialog::chooseFolder() {
    const auto show = [this](const QString& folder) {
        m_folder->setText(QDir::toNativeSeparators(folder));
    };
    askForFolder(this, tr("Folder for the dashboard"), show, m_folder->text());
}

void NightlyDialog::openDashboard() {
    const QString index = nightlyIndexOf(m_scheduled.value().nightly);
    if (!QFileInfo::exists(index)) {
        m_error->sayIn(Tone::Warn, {.summary = tr("There is no dashboard yet."),
                                    .remedy = tr("The first night writes it.")});
    } else if (!QDesktopServices::openUrl(QUrl::fromLocalFile(index))) {
        m_error->sayIn(Tone::Bad, {.summary = tr("No browser opened the dashboard."),
                                   .evidence = {QDir::toNativeSeparators(index)}});
    }
}

} // namespace shakedown
