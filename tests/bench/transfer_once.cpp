// Unpacks one archive or downloads one file, for unpack_speed.py to measure.
#include "model/error.h"
#include "transfer/archive.h"
#include "transfer/download.h"

#include <QCoreApplication>

#include <iostream>

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    const QStringList words = QCoreApplication::arguments();
    const auto ignored = [](const shakedown::Progress&) {
    };
    try {
        if (words.size() == 4 && words[1] == "unpack") {
            shakedown::unpack(words[2], words[3], {}, ignored);
        } else if (words.size() == 4 && words[1] == "download") {
            const QString hash = shakedown::download({QUrl(words[2]), words[3]}, {}, ignored);
            std::cout << hash.toStdString() << '\n';
        } else {
            std::cerr << "Usage: transfer_once unpack ARCHIVE FOLDER | download URL FILE\n";
            return 2;
        }
    } catch (const shakedown::Error& error) {
        std::cerr << error.diagnosis().code.toStdString() << ": " << error.what() << '\n';
        return 1;
    }
    return 0;
}
