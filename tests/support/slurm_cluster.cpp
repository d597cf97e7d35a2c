#include "support/slurm_cluster.h"

#include "process/files.h"
#include "process/programs.h"
#include "support/scratch.h"

#include <QDir>
#include <QHostInfo>
#include <QRandomGenerator>
#include <QTcpServer>
#include <QTest>

#include <span>

namespace shakedown {
namespace {

QString slurmProgram(const QString& name) {
    return findProgram(name, {{"PATH", qEnvironmentVariable("PATH") + ":/usr/sbin"}});
}

QString slurmConfiguration(const QString& folder) {
    std::array<QTcpServer, 2> ports;
    for (QTcpServer& port : ports) {
        port.listen(QHostAddress::LocalHost);
    }
    // Slurm can listen on the address of the host's name, or else on all addresses.
    const QString host = QHostInfo::localHostName();
    const QList<QHostAddress> addresses = QHostInfo::fromName(host).addresses();
    const auto first =
        std::ranges::find(addresses, QAbstractSocket::IPv4Protocol, &QHostAddress::protocol);
    const bool named = first != addresses.cend() && first->isLoopback();
    return QString(R"(ClusterName=test
SlurmctldHost=%1(%2)
SlurmctldPort=%3
SlurmdPort=%4
SlurmUser=%5
SlurmdUser=%5
%6
AuthInfo=socket=%7/munge.socket
StateSaveLocation=%7/state
SlurmdSpoolDir=%7/spool
SlurmctldPidFile=%7/slurmctld.pid
SlurmdPidFile=%7/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
MessageTimeout=5
ReturnToService=2
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1,sched_min_interval=0,bf_interval=1
PreemptType=preempt/partition_prio
PreemptMode=REQUEUE
GresTypes=gpu
NodeName=node1 NodeHostname=%1 NodeAddr=%2 CPUs=%8 Features=fast Gres=gpu:2
PartitionName=main Nodes=node1 Default=YES
PartitionName=other Nodes=node1
PartitionName=short Nodes=node1 MaxTime=1
PartitionName=closed Nodes=node1 State=DOWN
PartitionName=urgent Nodes=node1 PriorityTier=2 PreemptMode=OFF
)")
        .arg(host.section('.', 0, 0), named ? first->toString() : "127.0.0.1",
             QString::number(ports[0].serverPort()), QString::number(ports[1].serverPort()),
             outputOf(folder, "id", {"-un"}).trimmed(),
             named ? "CommunicationParameters=NoCtldInAddrAny,NoInAddrAny" : "", folder,
             QString::number(SlurmCluster::cpus));
}

} // namespace

QString SlurmCluster::lack() {
    for (const char* name : {"munged", "slurmctld", "slurmd", "sbatch"}) {
        if (slurmProgram(name).isEmpty()) {
            return QString("Slurm is not installed: there is no %1.").arg(name);
        }
    }
    return {};
}

SlurmCluster::SlurmCluster()
    : m_folder(QDir::tempPath() + "/slurm-XXXXXX"),
      m_configuration("SLURM_CONF", m_folder.filePath("slurm.conf")) {
    // munged wants a socket that all can reach, and a key that only its owner can read.
    const auto own = QFile::ReadOwner | QFile::WriteOwner;
    QFile::setPermissions(m_folder.path(),
                          own | QFile::ExeOwner | QFile::ExeGroup | QFile::ExeOther);
    std::array<quint32, 16> key{};
    QRandomGenerator::system()->generate(key.begin(), key.end());
    writeFile(m_folder.filePath("key"),
              QByteArrayView(std::as_bytes(std::span(key))).toByteArray());
    QFile::setPermissions(m_folder.filePath("key"), own);
    writeFile(m_folder.filePath("slurm.conf"), slurmConfiguration(m_folder.path()).toUtf8());
    writeFile(m_folder.filePath("gres.conf"), "Name=gpu File=/dev/null\nName=gpu File=/dev/zero\n");
    makeFolder(m_folder.filePath("spool"));

    const QString socket = m_folder.filePath("munge.socket");
    m_munge = daemon("munged", {"--foreground", "--socket=" + socket,
                                "--key-file=" + m_folder.filePath("key"),
                                "--pid-file=" + m_folder.filePath("munged.pid"),
                                "--seed-file=" + m_folder.filePath("seed")});
    if (QTest::qWaitFor([&socket] { return QFile::exists(socket); }, 30'000)) {
        startControllerAnew();
    }
}

bool SlurmCluster::becomesReady() const {
    const Command states{"sinfo", {"--noheader", "--partition=main", "--format=%T"}};
    return m_node &&
           QTest::qWaitFor([&] { return capture(states, {}).output.trimmed() == "idle"; }, 60'000);
}

QString SlurmCluster::logs() const {
    QByteArray all;
    for (const QFileInfo& log : QDir(m_folder.path()).entryInfoList({"*.log"})) {
        all += readFile(log.filePath()).right(1200);
    }
    return QString::fromUtf8(all);
}

void SlurmCluster::stopController() {
    m_controller.reset();
}

void SlurmCluster::startControllerAnew() {
    m_node.reset();
    m_controller.reset();
    // Even a cold start goes on from the last job number that was saved.
    removePath(m_folder.filePath("state"));
    makeFolder(m_folder.filePath("state"));
    m_controller = daemon("slurmctld", {"-D", "-c"});
    // A node that finds no controller takes its time to ask again.
    std::ignore = QTest::qWaitFor([] { return capture({"sinfo"}, {}).end.succeeded(); }, 30'000);
    m_node = daemon("slurmd", {"-D", "-c", "-N", "node1"});
}

std::unique_ptr<Process> SlurmCluster::daemon(const QString& name,
                                              const QStringList& arguments) const {
    auto process =
        std::make_unique<Process>(Command{slurmProgram(name), arguments, m_folder.path()},
                                  ProcessOutput{m_folder.filePath(name + ".log")});
    // A Process sends its request only while somebody waits, or events are handled.
    QCoreApplication::processEvents();
    return process;
}

} // namespace shakedown
