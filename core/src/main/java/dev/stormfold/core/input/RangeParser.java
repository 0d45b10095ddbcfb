package dev.stormfold.core.input;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.json.UTF8StreamJsonParser;
import com.fasterxml.jackson.core.sym.ByteQuadsCanonicalizer;
import dev.stormfold.core.bytes.Bytes;
import java.io.IOException;

/**
 * Jackson's parser, aimed at one record of a chunk after another. Making a parser costs more than parsing a small
 * record, and so does asking one where it is. It cannot be used again after an error.
 */
final class RangeParser extends UTF8StreamJsonParser {
    private static final JsonFactory FACTORY = new Factory();

    private static final class Factory extends JsonFactory {
        @Override
        protected JsonParser _createParser(byte[] bytes, int offset, int length, IOContext context) {
            return new RangeParser(
                    context, _parserFeatures, _byteSymbolCanonicalizer.makeChild(_factoryFeatures), bytes);
        }
    }

    private RangeParser(IOContext context, int features, ByteQuadsCanonicalizer names, byte[] bytes) {
        super(context, features, null, null, names, bytes, 0, 0, 0, false);
    }

    static RangeParser over(byte[] bytes) throws IOException {
        return (RangeParser) FACTORY.createParser(bytes);
    }

    /** Makes this range all of the input. */
    void aim(int from, int to) {
        _inputPtr = from;
        _inputEnd = to;
    }

    /** Just past the current token; for a string that has not been read, just past its opening quote. */
    int position() {
        return _inputPtr;
    }

    /** Whether only white space is left. Asking for a token there would close the parser. */
    boolean isDrained() {
        for (int at = _inputPtr; at < _inputEnd; at++) {
            byte b = _inputBuffer[at];
            if (b != ' ' && b != '\n' && b != '\r' && b != '\t') {
                return false;
            }
        }
        return true;
    }

    /** Passes over the current string if it has no escape, so that its text is its bytes. Tells whether it did. */
    boolean skipPlainString() throws IOException {
        int at = firstSpecial();
        if (at < _inputEnd && _inputBuffer[at] == '"') {
            _inputPtr = at + 1;
            _tokenIncomplete = false;
            return true;
        }
        at = Bytes.find(_inputBuffer, at, _inputEnd, '"', '\\');
        if (at < _inputEnd && _inputBuffer[at] == '\\') {
            return false;
        }
        _skipString();
        return true;
    }

    /** The next quote, backslash, control character or byte that is not ASCII, or else the end. */
    private int firstSpecial() {
        for (int at = _inputPtr; ; at += Long.BYTES) {
            long word = Bytes.firstWord(_inputBuffer, at, _inputEnd);
            long unusual = ((word - Bytes.ONES * ' ') | word) & Bytes.HIGH_BITS;
            long found = unusual | Bytes.matches(word, '"') | Bytes.matches(word, '\\');
            if (found != 0) {
                return at + Long.numberOfTrailingZeros(found) / Byte.SIZE;
            }
        }
    }
}
