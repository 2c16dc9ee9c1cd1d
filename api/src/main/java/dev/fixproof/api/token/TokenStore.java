package dev.fixproof.api.token;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.data.domain.Limit;
import org.springframework.data.jpa.repository.JpaRepository;

interface TokenStore extends JpaRepository<Token, UUID> {
    Optional<Token> findByHash(String hash);

    List<Token> findBySeqLessThanOrderBySeqDesc(long seq, Limit limit);
}
