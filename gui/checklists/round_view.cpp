#include "checklists/round_view.h"

#include "checklists/sign_off_form.h"
#include "model/text.h"

#include <QApplication>

namespace shakedown {

RoundView::RoundView(RoundState& state)
    : m_state(state), m_banner(new RoundBanner(state)), m_grid(new GridView(state)),
      m_details(new CellDetails(state)) {
    auto* signOff = new SignOffForm(state);
    m_side->addWidget(scrolling(m_details, tr("The chosen cell")));
    m_side->addWidget(scrolling(signOff, tr("Sign-off")));
    for (int page = 0; page < m_side->count(); ++page) {
        m_side->widget(page)->setFocusPolicy(Qt::NoFocus);
    }
    QWidget* left = holding(column({filterRow(), m_grid}, {16, 0, 10, 12}));
    QSplitter* halves = newSplitter("checklists", left, m_side, 70);
    QVBoxLayout* content = column({column({m_banner}, {16, 10, 16, 0}), halves}, {}, 10);
    content->setStretchFactor(halves, 1);
    setLayout(content);

    connect(&state, &RoundState::changed, this, &RoundView::refresh);
    connect(&state, &RoundState::replaced, this, [this] {
        m_grid->chooseFirstOpen();
        m_userChose = false;
        m_wasSignable = true;
    });
    connect(m_grid, &GridView::choiceChanged, this, [this] {
        m_userChose = true;
        m_side->setCurrentIndex(0);
        m_details->showCells(m_grid->chosen());
    });
    connect(m_grid, &GridView::runChosen, this, &RoundView::runChosen);
    connect(m_grid, &GridView::nightChosen, this, &RoundView::openRound);
    connect(m_details, &CellDetails::runChosen, this, &RoundView::runChosen);
    connect(m_details, &CellDetails::rerunWanted, this, &RoundView::rerunWanted);
    connect(m_details, &CellDetails::failed, this, &RoundView::failed);
    connect(m_banner, &RoundBanner::openCellsWanted, this,
            [this] { emit rerunWanted(qa::openWork(m_state.round())); });
    connect(m_banner, &RoundBanner::signOffWanted, this, [this, signOff] {
        m_side->setCurrentIndex(1);
        signOff->setFocus();
        m_state.refresh();
    });
    connect(m_banner, &RoundBanner::exported, this, [this](const QString& path) {
        // The button lost the focus to its neighbour while it was disabled.
        if (window()->focusWidget() == m_search) {
            m_banner->focusExport();
        }
        emit exported(path);
    });
    connect(m_banner, &RoundBanner::failed, this, &RoundView::failed);
    connect(signOff, &SignOffForm::closed, this, [this] {
        m_grid->setFocus();
        m_side->setCurrentIndex(0);
    });
    connect(m_details, &CellDetails::waived, m_grid, [this] { m_grid->setFocus(); });
}

QLayout* RoundView::filterRow() {
    m_rounds->setObjectName("rounds");
    m_rounds->setAccessibleName(tr("Round"));
    m_rounds->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_search->setObjectName("entryFilter");
    m_search->setAccessibleName(tr("Filter entries"));
    m_search->setPlaceholderText(tr("Filter entries"));
    m_search->setClearButtonEnabled(true);
    m_search->setMaximumWidth(200);
    m_onlyOpen->setObjectName("onlyOpen");
    const auto filter = [this] {
        m_grid->setFilter(m_search->text(), m_onlyOpen->isChecked());
    };
    connect(m_search, &QLineEdit::textChanged, this, filter);
    connect(m_onlyOpen, &QCheckBox::toggled, this, filter);
    connect(m_rounds, &QComboBox::activated, this,
            [this] { openRound(m_rounds->currentData().toString()); });
    return row({m_search, m_onlyOpen, Stretch(), m_rounds}, {}, 12);
}

void RoundView::setRounds(const QList<qa::RoundSummary>& rounds) {
    m_rounds->clear();
    for (const qa::RoundSummary& one : rounds) {
        const QString time = one.started.toLocalTime().toString("d MMM, HH:mm:ss");
        const QString ref = QString(one.request.ref).remove("refs/heads/");
        m_rounds->addItem(
            dotted({(m_rounds->count() == 0 ? tr("Latest: %1") : tr("Round of %1")).arg(time),
                    clipped(ref, 20), clipped(one.request.channel, 12)}),
            one.id);
    }
    m_rounds->setVisible(!rounds.isEmpty());
    m_rounds->setCurrentIndex(m_rounds->findData(m_state.round().id));
}

void RoundView::openRound(const QString& id) {
    if (!m_state.isRunning()) {
        m_state.open(id);
    }
}

void RoundView::refresh() {
    m_rounds->setCurrentIndex(m_rounds->findData(m_state.round().id));
    m_rounds->setEnabled(!m_state.isRunning());
    // Never away from a cell that the user may be writing about.
    if (!m_userChose && m_side->currentIndex() == 0 &&
        !m_side->isAncestorOf(QApplication::focusWidget())) {
        m_grid->chooseFirstOpen();
        m_userChose = false;
    }
    m_details->showCells(m_grid->chosen());
    leadToSignOff();
}

/// As the round comes to pass, unless the user is elsewhere or writing notes.
void RoundView::leadToSignOff() {
    const bool signable = m_banner->offersSignOff() && !qa::obstacleToSigning(m_state.standing());
    const bool isNew = !std::exchange(m_wasSignable, signable) && signable;
    const QWidget* focus = window()->focusWidget();
    if (isNew && (focus == m_grid ||
                  (m_details->isAncestorOf(focus) && !focus->inherits("QPlainTextEdit")))) {
        m_banner->focusSignOff();
    }
}

} // namespace shakedown
