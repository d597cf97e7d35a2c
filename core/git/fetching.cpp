#include "git/fetching.h"

#include "git/git_program.h"
#include "model/error.h"
#include "model/text.h"

#include <QDir>
#include <QRegularExpression>

#include <atomic>
#include <future>
#include <thread>

namespace shakedown::git {
namespace {

/// Shared with the fetching thread, which may outlive the call that started it.
struct Transfer {
    std::stop_token stop;
    std::atomic<qint64> received = 0;
    std::atomic<qint64> total = 0;
    std::promise<QString> failure; ///< Empty text on success.
};

QString fetchWithLibgit(const QString& folder, const QString& url, const QStringList& refspecs,
                        Transfer& transfer) {
    git_fetch_options options{};
    git_fetch_options_init(&options, GIT_FETCH_OPTIONS_VERSION);
    options.prune = GIT_FETCH_PRUNE;
    options.download_tags = GIT_REMOTE_DOWNLOAD_TAGS_NONE;
    options.proxy_opts.type = GIT_PROXY_AUTO;
    options.callbacks.payload = &transfer;
    options.callbacks.transfer_progress = [](const git_indexer_progress* now, void* payload) {
        auto& shared = *static_cast<Transfer*>(payload);
        shared.received = now->received_objects;
        shared.total = now->total_objects;
        return shared.stop.stop_requested() ? -1 : 0;
    };
    std::vector<QByteArray> texts;
    std::vector<char*> pointers;
    texts.reserve(refspecs.size());
    for (const QString& refspec : refspecs) {
        pointers.push_back(texts.emplace_back(refspec.toUtf8()).data());
    }
    const git_strarray specs{pointers.data(), pointers.size()};
    Repository repository;
    Remote remote;
    const bool failed =
        git_repository_open_bare(repository.out(), qUtf8Printable(folder)) < 0 ||
        git_remote_create_anonymous(remote.out(), repository, qUtf8Printable(url)) < 0 ||
        git_remote_fetch(remote, &specs, &options, nullptr) < 0;
    return failed ? "libgit2: " + lastError() : QString();
}

/// libgit2 has no network time-outs, so it runs on a thread that Cancel can leave behind.
QString tryLibgit(const Mirror& mirror, const QString& url, const QStringList& refspecs) {
    using namespace std::chrono_literals;
    const auto transfer = std::make_shared<Transfer>();
    transfer->stop = mirror.stop();
    std::future<QString> failure = transfer->failure.get_future();
    std::thread([transfer, folder = mirror.folder(), url, refspecs] {
        transfer->failure.set_value(fetchWithLibgit(folder, url, refspecs, *transfer));
    }).detach();
    while (failure.wait_for(50ms) != std::future_status::ready) {
        throwIfCancelled(mirror.stop());
        mirror.report({transfer->received, transfer->total, tr("Receiving objects")});
    }
    throwIfCancelled(mirror.stop());
    return failure.get();
}

bool isPartial(const Mirror& mirror) {
    return !QDir(mirror.folder() + "/objects/pack").entryList({"*.promisor"}).isEmpty();
}

LineSink progressTo(const Mirror& mirror) {
    return [&mirror](const LogLine& line) {
        static const QRegularExpression count(R"((\w[\w ]*): +\d+% \((\d+)/(\d+)\))");
        if (const auto match = count.match(line.text); match.hasMatch()) {
            mirror.report({match.captured(2).toLongLong(), match.captured(3).toLongLong(),
                           match.captured(1)});
        }
    };
}

bool hasAllFiles(const Mirror& mirror, const QString& commit) {
    const Repository repository = open(mirror.folder());
    Odb objects;
    check(git_repository_odb(objects.out(), repository));
    const auto present = [](const char* /*folder*/, const git_tree_entry* entry, void* payload) {
        const bool here = git_tree_entry_type(entry) == GIT_OBJECT_COMMIT ||
                          git_odb_exists(static_cast<git_odb*>(payload), git_tree_entry_id(entry));
        return here ? 0 : -1;
    };
    Tree tree;
    return git_commit_tree(tree.out(), commitOf(repository, commit)) == 0 &&
           git_tree_walk(tree, GIT_TREEWALK_PRE, present, static_cast<git_odb*>(objects)) == 0;
}

QString configFileOf(const ProjectSource& source) {
    return QString::fromUtf8(git_repository_commondir(open(source.location))) + "config";
}

} // namespace

std::vector<Setting> remoteSettings(const ProjectSource& source) {
    if (source.remote) {
        return {{"remote.origin.url", source.location}};
    }
    std::vector<Setting> settings = settingsIn(
        configFileOf(source), R"(^(remote\..*\.(url|promisor|partialclonefilter|proxy)$|)"
                              R"(submodule\..*\.url$|core\.sshcommand$|)"
                              R"((credential|http|url|lfs|filter)\.))");
    for (auto& [name, value] : settings) {
        if (name.endsWith(".url") && value.startsWith('.')) {
            value = QDir::cleanPath(source.location + "/" + value);
        }
    }
    return settings;
}

std::vector<NamedRemote> remotesOf(const ProjectSource& source) {
    std::vector<NamedRemote> remotes;
    for (const auto& [name, value] : remoteSettings(source)) {
        if (name.startsWith("remote.") && name.endsWith(".url")) {
            remotes.push_back({name.section('.', 1, -2), value});
        }
    }
    return remotes;
}

std::vector<Setting> lineEndSettings(const ProjectSource& source) {
    return source.remote ? std::vector<Setting>()
                         : settingsIn(configFileOf(source), R"(^core\.(autocrlf|eol)$)");
}

Lock lockForWriting(const Mirror& mirror) {
    return {mirror.folder() + ".lock", mirror.stop()};
}

bool isShallow(const Mirror& mirror) {
    return QFile::exists(mirror.folder() + "/shallow");
}

bool isWhole(const Mirror& mirror) {
    return !isShallow(mirror) && !isPartial(mirror);
}

void fetchInto(const Mirror& mirror, const QString& url, const QStringList& refspecs) {
    static const QRegularExpression ssh(R"(^ssh://|^[^/]{2,}:(?!//))"); // One letter is a drive.
    const auto failed = [&url](const QStringList& evidence, const QString& remedy) {
        return Error::blocked({.code = "fetch-failed",
                               .summary = tr("Could not fetch %1.").arg(withoutCredentials(url)),
                               .evidence = evidence,
                               .remedy = remedy});
    };
    const bool overSsh = ssh.match(url).hasMatch();
    if (!overSsh && isWhole(mirror)) {
        const QString failure = tryLibgit(mirror, url, refspecs);
        if (failure.isEmpty()) {
            return;
        }
        if (findTool("git").isEmpty()) {
            throw failed({failure}, tr("Check the URL and the network. A repository that asks "
                                       "for a sign-in needs the git program: install it."));
        }
    }
    const QStringList fetch{"fetch",
                            "--progress",
                            "--prune",
                            "--no-tags",
                            "--update-shallow",
                            "--no-recurse-submodules",
                            "--",
                            url};
    const Captured result =
        runGit({.need = overSsh ? tr("Fetching over ssh") : tr("A shallow or partial clone"),
                .directory = mirror.folder(),
                .arguments = fetch + refspecs,
                .settings = remoteSettings(mirror.source()),
                .onProgress = progressTo(mirror)},
               mirror.stop());
    if (!result.end.succeeded()) {
        throw failed(result.evidence(), tr("Check the URL, the network and your access. Shakedown "
                                           "signs in with git's credential helper or ssh keys."));
    }
}

void fetchMissingFiles(const Mirror& mirror, const QString& commit) {
    if (!isPartial(mirror) || hasAllFiles(mirror, commit)) {
        return;
    }
    mirror.report({.activity = tr("Fetching the files of a partial clone")});
    // To count lines git must read every blob, and it fetches those it lacks in one batch.
    const QString emptyTree = "4b825dc642cb6eb9a060e54bf8d69288fbee4904";
    requireGit({.need = tr("A partial clone"),
                .directory = mirror.folder(),
                .arguments = {"diff-tree", "-r", "--shortstat", emptyTree, commit},
                .settings = remoteSettings(mirror.source())},
               mirror.stop());
}

} // namespace shakedown::git
