#include "binary/image.h"

#include "binary/mapped_file.h"
#include "binary/readers.h"
#include "model/text.h"

namespace shakedown {
namespace {

std::optional<ImageFormat> formatOf(QByteArrayView bytes) {
    if (bytes.startsWith("\177ELF")) {
        return ImageFormat::Elf;
    }
    return bytes.startsWith("MZ") ? std::optional(ImageFormat::Pe) : std::nullopt;
}

} // namespace

QString Image::architecture() const {
    return tr("%1-bit %2").arg(QString::number(bits), processor);
}

std::optional<Image> imageIn(QByteArrayView bytes) {
    const std::optional<ImageFormat> format = formatOf(bytes);
    if (!format) {
        return std::nullopt;
    }
    Image image{.format = *format};
    try {
        (format == ImageFormat::Pe ? binary::readPe : binary::readElf)(bytes, image);
    } catch (const binary::Malformed& fault) {
        image = {.format = *format, .damage = tr(fault.what())};
    }
    return image;
}

std::optional<Image> readImage(const QString& path) {
    return imageIn(binary::MappedFile(path).bytes());
}

bool looksLikeImage(const QString& path) {
    return formatOf(binary::MappedFile(path).bytes()).has_value();
}

} // namespace shakedown
