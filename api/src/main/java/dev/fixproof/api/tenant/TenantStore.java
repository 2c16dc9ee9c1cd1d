package dev.fixproof.api.tenant;

import java.util.List;
import java.util.UUID;
import org.springframework.data.domain.Limit;
import org.springframework.data.jpa.repository.JpaRepository;

interface TenantStore extends JpaRepository<Tenant, UUID> {
    List<Tenant> findBySeqGreaterThanOrderBySeq(long seq, Limit limit);
}
