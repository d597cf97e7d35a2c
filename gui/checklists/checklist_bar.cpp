#include "checklists/checklist_bar.h"

#include "model/text.h"

#include <QDir>
#include <QRegularExpression>
#include <QShortcut>

namespace shakedown {

ChecklistBar::ChecklistBar(Project project, const std::vector<Revision>& revisions,
                           const RoundState& state)
    : m_project(std::move(project)), m_state(state) {
    setProperty("role", "bar");
    m_checklists->setObjectName("checklists");
    m_checklists->setAccessibleName(tr("Checklist"));
    m_checklists->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_picker->setObjectName("checklistBranch");
    m_picker->setAccessibleName(tr("Revision to release"));
    m_picker->setRevisions(revisions);
    m_picker->follow(m_project);
    m_channel->setObjectName("channel");
    m_channel->setAccessibleName(tr("Channel"));
    m_channel->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_place->setObjectName("cellPlace");
    m_place->setAccessibleName(tr("Where cells run"));
    m_place->addItems({tr("On this machine"), tr("On Slurm")});
    QWidget* slurm = slurmFields();
    setLayout(column(
        {row({newLabel(tr("Checklists"), "title"), m_checklists, Stretch(), m_actions}, {}, 12),
         row({m_picker, m_channel, m_place, slurm, m_run, m_cancel, Stretch()}, {}, 8)},
        {16, 10, 16, 10}));
    for (QWidget* part : std::initializer_list<QWidget*>{slurm, m_channel, m_cancel}) {
        part->hide();
    }
    setChecklists({}, {});

    connect(m_checklists, &QComboBox::activated, this, &ChecklistBar::checklistChosen);
    connect(m_picker, &RevisionPicker::chosen, this, &ChecklistBar::choiceChanged);
    connect(m_channel, &QComboBox::activated, this, &ChecklistBar::choiceChanged);
    connect(m_place, &QComboBox::currentIndexChanged, slurm, &QWidget::setVisible);
    connect(new QShortcut(QKeySequence("Ctrl+R"), m_run), &QShortcut::activated, m_run,
            &QPushButton::click);
    connect(&state, &RoundState::started, this,
            [this] { m_picker->listRevisionsOf(m_project, false); });
    connect(m_run, &QPushButton::clicked, this, &ChecklistBar::runWanted);
    connect(m_cancel, &QPushButton::clicked, this, &ChecklistBar::cancelWanted);
    connect(&state, &RoundState::changed, this, &ChecklistBar::refresh);
}

void ChecklistBar::addButtons(std::initializer_list<QPushButton*> buttons) {
    QWidget* before = m_checklists;
    for (QPushButton* button : buttons) {
        m_actions->addWidget(button);
        setTabOrder(std::exchange(before, button), button);
    }
}

QWidget* ChecklistBar::slurmFields() {
    const auto prepare = [](QLineEdit* field, const char* name, const QString& title) {
        field->setObjectName(name);
        field->setAccessibleName(title);
        field->setPlaceholderText(title);
        field->setToolTip(tr("For entries that do not say. Empty leaves it to Slurm."));
        field->setMaximumWidth(96);
        return field;
    };
    return holding(row({prepare(m_partition, "partition", tr("Partition")),
                        prepare(m_account, "account", tr("Account")),
                        prepare(m_time, "timeLimit", tr("Time limit"))},
                       {}, 6));
}

void ChecklistBar::setChecklists(const QList<qa::KnownChecklist>& checklists,
                                 const qa::KnownChecklist& wanted) {
    m_known = checklists;
    m_checklists->clear();
    for (const qa::KnownChecklist& one : checklists) {
        m_checklists->addItem(clipped(one.name, 40));
        m_checklists->setItemData(m_checklists->count() - 1,
                                  plainTip(QDir::toNativeSeparators(one.file)), Qt::ToolTipRole);
    }
    const auto found = wanted.file.isEmpty()
                           ? std::ranges::find(checklists, wanted.name, &qa::KnownChecklist::name)
                           : std::ranges::find(checklists, wanted.file, &qa::KnownChecklist::file);
    m_checklists->setCurrentIndex(
        found == checklists.end() ? 0 : static_cast<int>(found - checklists.begin()));
    m_checklists->setVisible(!checklists.isEmpty());
    m_picker->setVisible(!checklists.isEmpty());
    m_place->setVisible(!checklists.isEmpty() && qa::hasSlurm());
    refresh();
}

void ChecklistBar::setChannels(const QStringList& channels, bool open) {
    const QString chosen = request().channel;
    m_channel->clear();
    m_channel->setEditable(open);
    m_channel->addItem(tr("All channels"));
    m_channel->addItems(channels);
    m_channel->setVisible(open || channels.size() > 1);
    setChoices({.ref = m_picker->ref(), .channel = chosen});
}

void ChecklistBar::setChoices(const qa::RoundRequest& request) {
    m_picker->setRef(request.ref);
    m_channel->setCurrentIndex(std::max(0, m_channel->findText(request.channel)));
    if (m_channel->isEditable() && !request.channel.isEmpty()) {
        m_channel->setEditText(request.channel);
    }
}

qa::KnownChecklist ChecklistBar::checklist() const {
    return m_known.value(m_checklists->currentIndex());
}

qa::RoundRequest ChecklistBar::request() const {
    const QString channel = m_channel->currentText().trimmed();
    return {checklist().file, m_project.source().location, m_picker->ref(),
            channel == m_channel->itemText(0) ? QString() : channel};
}

bool ChecklistBar::hasChosen(const qa::RoundRequest& other) const {
    static const QRegularExpression kind("^refs/(?:heads|remotes|tags)/");
    return request().channel == other.channel &&
           request().ref.remove(kind) == QString(other.ref).remove(kind);
}

RoundState::Cluster ChecklistBar::cluster() const {
    if (m_place->currentIndex() == 0) {
        return std::nullopt;
    }
    return qa::SlurmDefaults{m_partition->text().trimmed(), m_account->text().trimmed(),
                             m_time->text().trimmed()};
}

void ChecklistBar::refresh() {
    const bool running = m_state.isRunning();
    m_run->setText(m_state.round().id.isEmpty() ? tr("Run") : tr("Run a new round"));
    m_run->setVisible(!running && !checklist().file.isEmpty());
    m_cancel->setVisible(running);
    for (QWidget* part :
         std::initializer_list<QWidget*>{m_checklists, m_picker, m_channel, m_place}) {
        part->setEnabled(!running);
    }
}

} // namespace shakedown
