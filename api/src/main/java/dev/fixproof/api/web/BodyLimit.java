package dev.fixproof.api.web;

import dev.fixproof.api.problem.Input;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Type;
import org.springframework.core.MethodParameter;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpInputMessage;
import org.springframework.http.converter.HttpMessageConverter;
import org.springframework.util.unit.DataSize;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.servlet.mvc.method.annotation.RequestBodyAdviceAdapter;

/** Bounds every body that is read into memory. Routes that stream theirs state limits of their own. */
@RestControllerAdvice
class BodyLimit extends RequestBodyAdviceAdapter {
    private static final DataSize LIMIT = DataSize.ofMegabytes(16);
    private static final String WHAT = "A JSON body";

    @Override
    public boolean supports(MethodParameter parameter, Type type, Class<? extends HttpMessageConverter<?>> converter) {
        return true;
    }

    @Override
    public HttpInputMessage beforeBodyRead(
            HttpInputMessage message,
            MethodParameter parameter,
            Type type,
            Class<? extends HttpMessageConverter<?>> converter)
            throws IOException {
        if (message.getHeaders().getContentLength() > LIMIT.toBytes()) {
            throw Input.tooLarge(WHAT, LIMIT);
        }
        InputStream body = Input.limited(WHAT, message.getBody(), LIMIT);
        return new HttpInputMessage() {
            @Override
            public InputStream getBody() {
                return body;
            }

            @Override
            public HttpHeaders getHeaders() {
                return message.getHeaders();
            }
        };
    }
}
