#include "link/tls.h"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>
#include <stdio.h>

static int account_for(BIO *bio, ptrdiff_t moved, int retry_flag)
{
    struct tls *tls = BIO_get_data(bio);
    BIO_clear_retry_flags(bio);
    if (moved == 0)
        BIO_set_flags(bio, retry_flag | BIO_FLAGS_SHOULD_RETRY);
    tls->tcp_ended |= moved < 0;
    return moved > 0 ? (int)moved : -1;
}

static int write_to_tcp(BIO *bio, const char *bytes, int size)
{
    struct transport *tcp = &((struct tls *)BIO_get_data(bio))->tcp.transport;
    return account_for(bio, tcp->send(tcp, (const uint8_t *)bytes, (size_t)size), BIO_FLAGS_WRITE);
}

static int read_from_tcp(BIO *bio, char *bytes, int size)
{
    struct transport *tcp = &((struct tls *)BIO_get_data(bio))->tcp.transport;
    return account_for(bio, tcp->receive(tcp, (uint8_t *)bytes, (size_t)size), BIO_FLAGS_READ);
}

static long control_tcp(BIO *bio, int command, long number, void *pointer)
{
    (void)bio;
    (void)number;
    (void)pointer;
    return command == BIO_CTRL_FLUSH;
}

/* OpenSSL's own socket BIO would raise SIGPIPE in the game. */
const char *trust_load(struct trust *trust, const char *certificates)
{
    SSL_CTX *context = trust->context = SSL_CTX_new(TLS_client_method());
    BIO_METHOD *method = trust->tcp_method = BIO_meth_new(BIO_TYPE_SOURCE_SINK, "ringmaster");
    if (!context || !method || !SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION))
        return "OpenSSL could not be started";
    BIO_meth_set_write(method, write_to_tcp);
    BIO_meth_set_read(method, read_from_tcp);
    BIO_meth_set_ctrl(method, control_tcp);
    SSL_CTX_set_verify(context, SSL_VERIFY_PEER, NULL);
    SSL_CTX_set_mode(context, SSL_MODE_ENABLE_PARTIAL_WRITE | SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER);
    bool loaded = certificates ? SSL_CTX_load_verify_locations(context, certificates, NULL)
                               : SSL_CTX_set_default_verify_paths(context);
    ERR_clear_error();
    return loaded ? NULL : "no PEM certificates can be read";
}

void trust_free(struct trust *trust)
{
    SSL_CTX_free(trust->context);
    BIO_meth_free(trust->tcp_method);
}

static void hang_up(struct transport *transport)
{
    struct tls *tls = (struct tls *)transport;
    SSL_free(tls->session);
    tls->session = NULL;
    tls->tcp_ended = false;
    tls->tcp.transport.hang_up(&tls->tcp.transport);
}

static bool expect_name(SSL *session, const char *host)
{
    if (X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(session), host))
        return true;
    SSL_set_hostflags(session, X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS);
    return SSL_set1_host(session, host) && SSL_set_tlsext_host_name(session, host);
}

static bool start_session(struct tls *tls)
{
    tls->session = SSL_new(tls->trust->context);
    BIO *bio = tls->session ? BIO_new(tls->trust->tcp_method) : NULL;
    if (!bio)
        return false;
    BIO_set_data(bio, tls);
    BIO_set_init(bio, 1);
    SSL_set_bio(tls->session, bio, bio);
    return expect_name(tls->session, tls->tcp.to->address.host);
}

static void note_failure(struct tls *tls, const char *prefix, const char *cause)
{
    snprintf(tls->transport.failure, sizeof tls->transport.failure, "%s%.90s", prefix, cause);
}

/* After a call that did not succeed: whether it only has to be made again. */
static bool must_wait(struct tls *tls, int result)
{
    int error = SSL_get_error(tls->session, result);
    if (error == SSL_ERROR_WANT_READ || error == SSL_ERROR_WANT_WRITE)
        return true;
    long verdict = SSL_get_verify_result(tls->session);
    const char *reason = ERR_reason_error_string(ERR_peek_error());
    if (verdict != X509_V_OK)
        note_failure(tls,
                     "its certificate is not trusted: ", X509_verify_cert_error_string(verdict));
    else if (tls->tcp_ended)
        note_failure(tls, "", tls->tcp.transport.failure);
    else
        note_failure(tls, "TLS ended: ", reason ? reason : "the server closed it");
    ERR_clear_error();
    return false;
}

static enum dialling shake_hands(struct tls *tls)
{
    if (!tls->session && !start_session(tls)) {
        note_failure(tls, "", "cannot start TLS");
        return DIAL_FAILED;
    }
    ERR_clear_error();
    int result = SSL_connect(tls->session);
    if (result == 1)
        return DIAL_CONNECTED;
    return must_wait(tls, result) ? DIAL_PENDING : DIAL_FAILED;
}

static enum dialling dial(struct transport *transport)
{
    struct tls *tls = (struct tls *)transport;
    struct transport *tcp = &tls->tcp.transport;
    enum dialling dialling = tls->session ? DIAL_CONNECTED : tcp->dial(tcp);
    if (dialling == DIAL_FAILED)
        note_failure(tls, "", tcp->failure);
    else if (dialling == DIAL_CONNECTED && (dialling = shake_hands(tls)) == DIAL_FAILED)
        hang_up(transport);
    return dialling;
}

/* Each write takes one record, and a pump should send all that the socket will take. */
static ptrdiff_t send_bytes(struct transport *transport, const uint8_t *bytes, size_t size)
{
    struct tls *tls = (struct tls *)transport;
    size_t sent = 0;
    ERR_clear_error();
    for (size_t moved; sent < size; sent += moved)
        if (!SSL_write_ex(tls->session, bytes + sent, size - sent, &moved))
            return must_wait(tls, 0) ? (ptrdiff_t)sent : -1;
    return (ptrdiff_t)sent;
}

static ptrdiff_t receive_bytes(struct transport *transport, uint8_t *bytes, size_t size)
{
    struct tls *tls = (struct tls *)transport;
    size_t moved;
    ERR_clear_error();
    if (SSL_read_ex(tls->session, bytes, size, &moved))
        return (ptrdiff_t)moved;
    return must_wait(tls, 0) ? 0 : -1;
}

static void wait_for_socket(struct transport *transport, bool has_output, int timeout_ms)
{
    struct tls *tls = (struct tls *)transport;
    bool awaits_peer =
        tls->session && !SSL_is_init_finished(tls->session) && SSL_want_read(tls->session);
    tls->tcp.transport.wait(&tls->tcp.transport, has_output && !awaits_peer, timeout_ms);
}

void tls_init(struct tls *tls, const struct trust *trust, struct destination *to)
{
    *tls = (struct tls){
        .transport = {.dial = dial,
                      .send = send_bytes,
                      .receive = receive_bytes,
                      .wait = wait_for_socket,
                      .hang_up = hang_up},
        .trust = trust,
    };
    tcp_init(&tls->tcp, to);
}
