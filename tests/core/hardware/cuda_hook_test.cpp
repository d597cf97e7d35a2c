#include "hardware/hooks.h"
#include "hooked_run.h"
#include "hooks/cuda_calls.h"
#include "hooks/cupti_api.h"
#include "model/platform.h"
#include "process/files.h"
#include "support/suite.h"

#include <QRegularExpression>

#include <array>

using namespace shakedown;

#ifdef SHAKEDOWN_CUPTI_HEADERS
#include <cupti_callbacks.h>
#include <cupti_driver_cbid.h>

namespace {

constexpr auto cuptiHeaders = SHAKEDOWN_CUPTI_HEADERS;

/// Reduces a type to what a call depends on: the size of each value, and which are pointers.
template <typename Type>
struct Shape {
    using Is = std::array<std::bool_constant<std::is_pointer_v<Type>>, sizeof(Type)>;
};

template <>
struct Shape<void> {
    using Is = void;
};

template <typename Result, typename... Arguments>
struct Shape<Result(Arguments...)> {
    using Is = typename Shape<Result>::Is(typename Shape<Arguments>::Is...);
};

template <typename Ours, typename Theirs>
constexpr bool passedAlike = std::is_same_v<typename Shape<Ours>::Is, typename Shape<Theirs>::Is>;

constexpr bool same(auto ours, auto theirs) {
    return sizeof(ours) == sizeof(theirs) && static_cast<int>(ours) == static_cast<int>(theirs);
}

static_assert(passedAlike<cupti::Subscribe, decltype(cuptiSubscribe)>);
static_assert(passedAlike<cupti::Unsubscribe, decltype(cuptiUnsubscribe)>);
static_assert(passedAlike<cupti::EnableCallback, decltype(cuptiEnableCallback)>);
static_assert(passedAlike<cupti::GetCallbackName, decltype(cuptiGetCallbackName)>);
static_assert(passedAlike<cupti::Callback, std::remove_pointer_t<CUpti_CallbackFunc>>);
static_assert(same(cupti::success, CUPTI_SUCCESS) && same(cupti::success, CUDA_SUCCESS));
static_assert(same(cupti::multipleSubscribers, CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED));
static_assert(same(cupti::Domain::DriverApi, CUPTI_CB_DOMAIN_DRIVER_API));
static_assert(same(cupti::Domain::Resource, CUPTI_CB_DOMAIN_RESOURCE));
static_assert(same(cupti::contextCreated, CUPTI_CBID_RESOURCE_CONTEXT_CREATED));
#if CUDA_VERSION >= 13000
static_assert(same(cupti::Domain::State, CUPTI_CB_DOMAIN_STATE));
static_assert(same(cupti::fatalError, CUPTI_CBID_STATE_FATAL_ERROR));
#endif
static_assert(same(cupti::Site::Enter, CUPTI_API_ENTER) && same(cupti::Site::Exit, CUPTI_API_EXIT));
static_assert(offsetof(cupti::DriverCall, site) == offsetof(CUpti_CallbackData, callbackSite));
static_assert(offsetof(cupti::DriverCall, result) ==
              offsetof(CUpti_CallbackData, functionReturnValue));
static_assert(hooks::cudaCallLimit >= unsigned{CUPTI_DRIVER_TRACE_CBID_SIZE});

} // namespace
#else
constexpr auto cuptiHeaders = "";
#endif

class CudaHookTest : public QObject {
    Q_OBJECT

private slots:
    void nvidiasHeadersAgree() {
        if (*cuptiHeaders == '\0') {
            QSKIP("CUPTI's headers were not found: set SHAKEDOWN_CUDA_HEADERS");
        }
        const QString header = readFile(QString(cuptiHeaders) + "/cupti_driver_cbid.h");
        const QRegularExpression related(R"(CBID_(cu\w*(Launch|Memcpy|Memset)\w*))");
        // cuda.h declares no Subgrid call, so nothing says that one is work.
        const QRegularExpression noWork("Node|HostFunc|Subgrid");
        int work = 0;
        for (const QRegularExpressionMatch& match : related.globalMatch(header)) {
            const QString call = match.captured(1);
            QVERIFY2(hooks::isCudaWork(call.toStdString()) != call.contains(noWork),
                     qPrintable(call));
            work += call.contains(noWork) ? 0 : 1;
        }
        QVERIFY(work > 100);
    }

    void aHookThatCannotSeeSaysSo() {
        const Variables reasons{{"taken", "A profiler or debugger already uses CUPTI"},
                                {"deaf", "CUPTI refused to report the driver's calls"}};
        for (const auto& [fault, reason] : reasons.asKeyValueRange()) {
            HookedRun run("cuda", standInToolkit());
            run.environment["CUPTI_FAULT"] = fault;
            QCOMPARE(run.use("work"), "blind 0");
            QCOMPARE(run.lines.first(), "blind 0 " + reason);
        }
        QCOMPARE(HookedRun("cuda", standInToolkit()).use("tick fatal"), "opened 0, blind 0");
    }

    void aCuptiThatIsNoLibraryIsBlind() {
        HookedRun run("cuda", standInToolkit());
        run.environment["SHAKEDOWN_CUPTI"] = run.folder.filePath("cupti.dll");
        writeFile(run.environment["SHAKEDOWN_CUPTI"], "text");
        QCOMPARE(run.use("work"), "blind 0");
        QCOMPARE(run.lines.first(), "blind 0 CUPTI could not be loaded");
    }

    void theRealCuptiWithoutADriverIsQuietlyBlind() {
        Variables user = standInToolkit();
        user["CUDA_PATH"] = qEnvironmentVariable("CUDA_PATH");
        HookedRun run("cuda", user);
        if (!run.environment.contains("SHAKEDOWN_CUPTI") || onWindows ||
            QFile::exists("/dev/nvidiactl") || QFile::exists("/dev/dxg")) {
            QSKIP("This needs a CUDA toolkit with CUPTI, on Linux with no NVIDIA driver");
        }
        QCOMPARE(run.use("open"), "blind 0");
        VERIFY_CONTAINS(run.lines.first(), "CUPTI could not start (error ");
        QCOMPARE(run.printed, "");
    }

    void cuptiIsFoundInTheUsersToolkit() {
        const QTemporaryDir folder;
        const QString toolkit = QFileInfo(folder.path()).canonicalFilePath();
        const QString cupti = toolkit + (onWindows ? "/bin/cupti64_9.dll" : "/lib/libcupti.so.9");
        const QString nvcc = toolkit + (onWindows ? "/bin/nvcc.exe" : "/bin/nvcc");
        writeFile(cupti, "");
        writeFile(nvcc, "");
        QFile::setPermissions(nvcc, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        for (const QString variable : {"CUDA_PATH", "CUDA_HOME", "PATH"}) {
            Variables user{{"CUDA_PATH", ""}, {"CUDA_HOME", ""}, {"PATH", ""}};
            user[variable] = variable == "PATH" ? toolkit + "/bin" : toolkit;
            QCOMPARE(hookEnvironment("cuda", user, toolkit)["SHAKEDOWN_CUPTI"],
                     QDir::toNativeSeparators(cupti));
        }
    }

    void theUsersOwnInjectionIsLeftAlone() {
        Variables user = standInToolkit();
        user["CUDA_INJECTION64_PATH"] = "profiler";
        QCOMPARE(hookEnvironment("cuda", user, QDir::tempPath()), Variables());
    }
};

SHAKEDOWN_SUITE(CudaHookTest)
#include "cuda_hook_test.moc"
