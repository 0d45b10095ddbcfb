package dev.stormfold.hdfs;

import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.nio.channels.ClosedChannelException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.ipc.RemoteException;
import org.apache.hadoop.ipc.RpcException;
import org.jspecify.annotations.Nullable;

/** Tells what Hadoop's exceptions mean. Those of a server come by name, and some of them have no class in the client. */
final class Failures {
    private Failures() {}

    /** The same refusal as {@code java.nio.file} has it, or null if asking again might help. */
    static @Nullable IOException refusal(String path, IOException e) {
        if (e instanceof FileSystemException) {
            return e;
        }
        // The second is a file that was replaced while it was being read.
        if (is(e, FileNotFoundException.class) || words(e).startsWith("Blocklist for")) {
            return new NoSuchFileException(path);
        }
        // HDFS calls it a denial when a file stands where a directory should.
        if (is(e, "ParentNotDirectoryException") || words(e).contains("is not a directory")) {
            return new FileSystemException(path, null, "Not a directory");
        }
        if (is(e, "AccessControlException") && !lacksTicket(e)) {
            return new AccessDeniedException(path, null, words(e).replaceFirst("^Permission denied: ", ""));
        }
        if (is(e, "FileAlreadyExistsException")) {
            return new FileAlreadyExistsException(path);
        }
        if (is(e, "PathIsNotEmptyDirectoryException")) {
            return new DirectoryNotEmptyException(path);
        }
        boolean lasting = is(e, "QuotaExceededException")
                || is(e, "QuotaByStorageTypeExceededException")
                || is(e, "PathComponentTooLongException")
                || is(e, "MaxDirectoryItemsExceededException")
                || is(e, "ChecksumException")
                || is(e, "InvalidPathException")
                || (is(e, "IllegalArgumentException") && !isSilence(e))
                || is(e, "UnsupportedOperationException");
        return lasting ? new FileSystemException(path, null, words(e)) : null;
    }

    static boolean lacksTicket(IOException e) {
        return is(e, "SaslException")
                || is(e, "KerberosAuthException")
                || String.valueOf(e.getMessage())
                        .matches("(?s).*(cannot authenticate via|authentication is not enabled).*");
    }

    static boolean isSafeMode(IOException e) {
        return is(e, "SafeModeException") || String.valueOf(e.getMessage()).contains("is in safe mode");
    }

    /** Whether no NameNode that is ready and active has answered. */
    static boolean isSilence(IOException e) {
        return is(e, SocketException.class)
                || is(e, SocketTimeoutException.class)
                || is(e, EOFException.class)
                || is(e, ClosedChannelException.class)
                || is(e, UnknownHostException.class)
                || is(e, RpcException.class)
                || is(e, "StandbyException")
                || is(e, "RetriableException")
                || String.valueOf(e.getMessage()).contains("Failed on local exception");
    }

    static boolean is(Throwable thrown, Class<? extends Throwable> type) {
        return chain(thrown).stream().anyMatch(type::isInstance) || is(thrown, "." + type.getSimpleName());
    }

    /** Whether it, or a cause of it, has a class whose name ends so. */
    static boolean is(Throwable thrown, String name) {
        return chain(thrown).stream()
                .map(e -> e instanceof RemoteException remote
                        ? String.valueOf(remote.getClassName())
                        : e.getClass().getName())
                .anyMatch(type -> type.endsWith(name));
    }

    /** The first line of the deepest cause. A server's message goes on with its stack. */
    static String words(Throwable thrown) {
        List<Throwable> chain = chain(thrown);
        String words = chain.get(chain.size() - 1).getClass().getSimpleName();
        for (Throwable e : chain) {
            String message = e.getMessage();
            words = message == null || message.isBlank() ? words : message;
        }
        return words.strip().lines().findFirst().orElseThrow();
    }

    private static List<Throwable> chain(Throwable thrown) {
        List<Throwable> chain = new ArrayList<>();
        for (Throwable e = thrown; e != null && !chain.contains(e); e = e.getCause()) {
            chain.add(e);
        }
        return chain;
    }
}
